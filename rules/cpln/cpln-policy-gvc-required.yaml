id: cpln-policy-gvc-required
title: Policy must name the GVC of its targets
description: >-
  Identities, workloads and volume sets live in a GVC, so a bare name does not say which one a
  policy means.
fix: Set gvc, or write each target as a full link.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/policy.md
match:
  types: [Policy]
validations:
  - name: gvc
    forEach: targetLinks[*]
    expression: >-
      !(self.?targetKind.orValue('') in ['identity', 'workload', 'volumeset']) ||
      hasText(self.?gvc) || item.startsWith('/')
    messageExpression: "'The target ' + item + ' is a bare name, and the policy has no gvc'"
tests:
  - name: with gvc
    inputs: {targetKind: workload, gvc: prod, targetLinks: !unknown x}
    expect: pass
  - {name: a kind of the org, inputs: {targetKind: secret, targetLinks: [db]}, expect: pass}
  - {name: a bare name, inputs: {targetKind: workload, targetLinks: [api]}, expect: violation}
  - name: not known yet
    inputs: {targetKind: workload, targetLinks: [!unknown x]}
    expect: unknown
