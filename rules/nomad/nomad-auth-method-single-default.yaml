id: nomad-auth-method-single-default
title: Only one auth method may be the default
description: Nomad refuses a second default, so the deployment stops halfway.
fix: Set default on one method alone.
severity: medium
source: https://github.com/hashicorp/nomad/blob/main/nomad/state/state_store_acl_sso.go
match:
  types: [AuthMethod]
variables:
  - name: rival
    expression: >-
      indexBy('AuthMethod', method, method.inputs.?default.orValue(false) == true, 'default')
      .duplicateOf(resource)
validations:
  - name: only-default
    forEach: default
    expression: item != true || !variables.rival.hasValue()
    message: Another auth method is the default too
    messageExpression: "'The auth method ' + variables.rival.value().name + ' is the default too'"
tests:
  - name: one default
    inputs: {default: true}
    resources: [{type: AuthMethod, inputs: {default: false}}]
    expect: pass
  - name: two
    inputs: {default: true}
    resources: [{type: AuthMethod, name: ci, inputs: {default: true}}]
    expect: violation
    message: ci is the default too
  - name: not known yet
    inputs: {default: true}
    resources: [{type: AuthMethod, inputs: {default: !unknown later}}]
    expect: unknown
