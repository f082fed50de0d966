id: cpln-policy-no-edit-all-secrets
title: Policy must let only superusers edit all secrets
description: >-
  On secrets, the permission edit includes reveal. Whoever can edit every secret of the org can
  therefore read each of them too.
fix: Name the secrets that the principal maintains in targetLinks, or select them with targetQuery.
severity: high
enforcement: advisory
source: https://docs.controlplane.com/reference/secret
controls: [AC-3, AC-6]
match:
  types: [Policy]
validations:
  - name: edit
    forEach: bindings[*]
    expression: >-
      self.?target.orValue('') != 'all' || self.?targetKind.orValue('') != 'secret' ||
      !('edit' in item.?permissions.orValue([])) || variables.onlySuperusers
    message: This binding can edit, and so reveal, every secret of the org
tests:
  - name: all workloads
    inputs:
      targetKind: workload
      target: all
      bindings: [{permissions: [edit], principalLinks: [group/developers]}]
    expect: pass
  - name: superusers
    inputs:
      targetKind: secret
      target: all
      bindings: [{permissions: [edit], principalLinks: [group/superusers]}]
    expect: pass
  - name: all secrets
    inputs:
      targetKind: secret
      target: all
      bindings: [{permissions: [view, edit], principalLinks: [group/developers]}]
    expect: violation
    path: bindings[0]
  - name: not known yet
    inputs: {targetKind: secret, target: all, bindings: !unknown later}
    expect: unknown
