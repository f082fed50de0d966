id: cpln-policy-no-reveal-all-secrets
title: Policy must let only superusers reveal all secrets
description: Whoever can reveal every secret of the org holds the access that each of them gives.
fix: Name the secrets that the principal needs in targetLinks, or select them with targetQuery.
severity: high
enforcement: advisory
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/policy.md
controls: [AC-3, AC-6]
match:
  types: [Policy]
validations:
  - name: reveal
    forEach: bindings[*]
    expression: >-
      self.?target.orValue('') != 'all' || self.?targetKind.orValue('') != 'secret' ||
      !item.?permissions.orValue([]).exists(name, name in ['reveal', 'manage']) ||
      variables.onlySuperusers
    message: This binding can reveal every secret of the org
tests:
  - name: one secret
    inputs:
      targetKind: secret
      targetLinks: [db]
      bindings: [{permissions: [reveal], principalLinks: [gvc/prod/identity/app]}]
    expect: pass
  - name: all secrets
    inputs:
      targetKind: secret
      target: all
      bindings: [{permissions: [reveal], principalLinks: [gvc/prod/identity/app]}]
    expect: violation
  - name: not known yet
    inputs: {targetKind: secret, target: all, bindings: !unknown later}
    expect: unknown
