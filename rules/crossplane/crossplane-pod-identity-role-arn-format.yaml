id: crossplane-pod-identity-role-arn-format
title: Pod identity association must name its roles by ARN
description: The CRD takes any text, but EKS refuses all but the ARN of an IAM role.
fix: Pass the role's arn, as in arn:aws:iam::123456789012:role/NAME.
severity: medium
source: https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_identifiers.html
match:
  types: [Association]
variables:
  - name: arnOrNothing
    expression: "'^(arn:aws(-[a-z]+)*:iam::[0-9]{12}:role/([!-~]+/)?[A-Za-z0-9_+=,.@-]{1,64})?$'"
validations:
  - name: role
    expression: >-
      firstSet(self.?spec.?forProvider.?roleArn, self.?spec.?initProvider.?roleArn)
      .orValue('').matches(variables.arnOrNothing)
    message: roleArn is not the ARN of an IAM role
  - name: target-role
    expression: >-
      firstSet(self.?spec.?forProvider.?targetRoleArn, self.?spec.?initProvider.?targetRoleArn)
      .orValue('').matches(variables.arnOrNothing)
    message: targetRoleArn is not the ARN of an IAM role
tests:
  - name: a role with a path
    inputs: {spec: {forProvider: {roleArn: "arn:aws-cn:iam::123456789012:role/shop/api"}}}
    expect: pass
  - name: a bare name
    inputs: {spec: {forProvider: {roleArn: api}}}
    expect: violation
    path: spec.forProvider.roleArn
  - name: a user
    inputs: {spec: {initProvider: {targetRoleArn: "arn:aws:iam::123456789012:user/api"}}}
    expect: violation
  - {name: not known yet, inputs: {spec: {forProvider: {roleArn: !unknown later}}}, expect: unknown}
