id: crossplane-management-policies-supported
title: managementPolicies must be a combination that Crossplane supports
description: >-
  The API server accepts any combination, but the provider then refuses to reconcile the object.
  Providers built on an older runtime also refuse Observe with only Update, LateInitialize or both.
fix: Use ["*"], or a set that holds Observe. Delete without Create goes with Observe alone.
severity: medium
source: https://github.com/crossplane/crossplane-runtime/blob/main/pkg/reconciler/managed/policies.go
match:
  types: [Managed]
validations:
  - name: supported
    forEach: spec.managementPolicies
    expression: >-
      size(item) == 0 || item.distinct().sort().join(' ') in [
      '*',
      'Observe',
      'Create Observe',
      'Delete Observe',
      'Observe Update',
      'LateInitialize Observe',
      'LateInitialize Observe Update',
      'Create Observe Update',
      'Create Delete Observe',
      'Create LateInitialize Observe',
      'Create Delete Observe Update',
      'Create LateInitialize Observe Update',
      'Create Delete LateInitialize Observe',
      'Create Delete LateInitialize Observe Update']
    messageExpression: "'Crossplane does not support the combination ' + item.join(', ')"
tests:
  - {name: the default, inputs: {spec: {}}, expect: pass}
  - {name: paused, inputs: {spec: {managementPolicies: []}}, expect: pass}
  - {name: any order, inputs: {spec: {managementPolicies: [Update, Observe, Update]}}, expect: pass}
  - name: no Observe
    inputs: {spec: {managementPolicies: [Create, Update, Delete]}}
    expect: violation
    path: spec.managementPolicies
  - {name: more than all, inputs: {spec: {managementPolicies: ["*", Observe]}}, expect: violation}
  - name: not known yet
    inputs: {spec: {managementPolicies: [Observe, !unknown x]}}
    expect: unknown
