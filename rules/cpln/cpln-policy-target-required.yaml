id: cpln-policy-target-required
title: Policy must have a target
description: The provider refuses a policy that does not say which objects it applies to.
fix: Set targetLinks or targetQuery, or set target to all.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/internal/provider/resource_policy.go
match:
  types: [Policy]
validations:
  - name: some-target
    expression: has(self.targetQuery) || has(self.targetLinks) || has(self.target)
    message: A policy needs target, targetLinks or targetQuery
  - name: target
    forEach: target
    expression: item == 'all'
    message: The only value of target is all; name single objects in targetLinks
tests:
  - {name: links, inputs: {targetLinks: [db]}, expect: pass}
  - {name: none, inputs: {targetKind: secret}, expect: violation}
  - {name: a name as target, inputs: {target: db}, expect: violation, path: target}
  - {name: not known yet, inputs: {target: !unknown later}, expect: unknown}
