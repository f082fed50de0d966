id: cpln-policy-no-manage-all
title: Policy must let only superusers manage all objects
description: >-
  The permission manage includes every other one. With target all, it covers each object of the
  kind, including those made later.
fix: Grant single permissions, or name the objects in targetLinks.
severity: high
enforcement: advisory
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/policy.md
controls: [AC-6]
match:
  types: [Policy]
validations:
  - name: manage
    forEach: bindings[*]
    expression: >-
      self.?target.orValue('') != 'all' || !('manage' in item.?permissions.orValue([])) ||
      variables.onlySuperusers
    message: This binding grants manage on all objects of the kind
tests:
  - name: superusers
    inputs: {target: all, bindings: [{permissions: [manage], principalLinks: [group/superusers]}]}
    expect: pass
  - name: another group
    inputs: {target: all, bindings: [{permissions: [manage], principalLinks: [group/developers]}]}
    expect: violation
    path: bindings[0]
  - name: not known yet
    inputs: {target: all, bindings: [{permissions: [manage], principalLinks: [!unknown later]}]}
    expect: unknown
