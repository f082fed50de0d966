id: cpln-identity-aws-role-or-policies
title: Identity's AWS access must name either a role or policies
description: >-
  An identity either assumes a role that you manage, or gets one that Control Plane builds from
  policyRefs and trustPolicies. The provider refuses a mix of the two, and neither.
fix: Keep roleName alone, or policyRefs with any trustPolicies.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/internal/provider/resource_identity.go
match:
  types: [Identity]
validations:
  - name: not-both
    forEach: awsAccessPolicy
    expression: "!isSet(item.?roleName) || !isSet(item.?policyRefs)"
    message: roleName and policyRefs exclude each other
  - name: one
    forEach: awsAccessPolicy
    expression: has(item.roleName) || has(item.policyRefs)
    message: The AWS access policy needs roleName or policyRefs
  - name: trust
    forEach: awsAccessPolicy
    expression: "!isSet(item.?roleName) || !isSet(item.?trustPolicies)"
    message: trustPolicies cannot be added to the role that roleName names
tests:
  - {name: a role, inputs: {awsAccessPolicy: {roleName: app}}, expect: pass}
  - {name: policies, inputs: {awsAccessPolicy: {policyRefs: !unknown later}}, expect: pass}
  - {name: both, inputs: {awsAccessPolicy: {roleName: app, policyRefs: [a]}}, expect: violation}
  - {name: neither, inputs: {awsAccessPolicy: {}}, expect: violation}
  - name: a role with trust policies
    inputs: {awsAccessPolicy: {roleName: app, trustPolicies: [{version: "2012-10-17"}]}}
    expect: violation
  - {name: not known yet, inputs: {awsAccessPolicy: !unknown later}, expect: unknown}
