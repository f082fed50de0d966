id: nomad-role-policies-exist
title: Role must name policies that exist
description: >-
  Nomad refuses a role that names a missing policy. A stack with no policy at all is taken to keep
  them elsewhere, and passes.
fix: Pass the policy's name output rather than repeating the text.
severity: medium
enforcement: advisory
source: https://github.com/hashicorp/nomad/blob/main/nomad/acl_endpoint.go
match:
  types: [Role]
variables:
  - name: policies
    # A policy that is only read has no inputs, and its id is its name.
    expression: indexBy('Policy', policy, policy.inputs.?name.or(policy.?providerId))
validations:
  - name: exists
    forEach: policies[*].name
    # The last comparison is unknown: such a name may be any text.
    expression: >-
      size(stack.ofType('Policy')) == 0 ||
      (isKnown(item) ? variables.policies.has(item)
      : size(dependenciesOf(self.?policies, 'Policy')) > 0 || item == '')
    messageExpression: "'No policy of the stack is named ' + item"
tests:
  - name: it exists
    inputs: {policies: [{name: read}]}
    resources: [{type: Policy, inputs: {name: read}}]
    expect: pass
  - {name: policies kept elsewhere, inputs: {policies: [{name: read}]}, expect: pass}
  - name: an output of a policy
    inputs: {policies: !unknown later}
    propertyDependencies: {policies: [read]}
    resources: [{type: Policy, name: read}]
    expect: pass
  - name: a typo
    inputs: {policies: [{name: raed}]}
    resources: [{type: Policy, inputs: {name: read}}]
    expect: violation
    path: policies[0].name
  - name: a policy whose name is not known yet
    inputs: {policies: [{name: read}]}
    resources: [{type: Policy, inputs: {name: !unknown later}}]
    expect: unknown
  - name: a preview may hide the policy
    complete: false
    inputs: {policies: [{name: write}]}
    resources: [{type: Policy, inputs: {name: read}}]
    expect: unknown
