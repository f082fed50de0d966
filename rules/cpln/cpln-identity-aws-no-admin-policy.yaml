id: cpln-identity-aws-no-admin-policy
title: Identity must not hold an AWS administrator policy
description: >-
  Every workload that runs as the identity gets its AWS rights. With one of these policies, a flaw
  in any of them hands over the account.
fix: Attach policies that grant only the actions that the workloads use.
severity: critical
source: https://docs.aws.amazon.com/IAM/latest/UserGuide/access_policies_job-functions.html
controls: [AC-6]
match:
  types: [Identity]
params:
  policies: [AdministratorAccess, IAMFullAccess, PowerUserAccess]
validations:
  - name: policy
    forEach: awsAccessPolicy.policyRefs[*]
    expression: "!(item.replace(':', '/').split('/').last().orValue('') in params.policies)"
    messageExpression: item + ' gives control of the AWS account'
tests:
  - name: a narrower namesake
    inputs: {awsAccessPolicy: {policyRefs: ["aws::AdministratorAccess-Amplify"]}}
    expect: pass
  - name: a short reference
    inputs: {awsAccessPolicy: {policyRefs: ["aws::AdministratorAccess"]}}
    expect: violation
  - name: an ARN
    inputs: {awsAccessPolicy: {policyRefs: ["arn:aws:iam::aws:policy/IAMFullAccess"]}}
    expect: violation
  - {name: not known yet, inputs: {awsAccessPolicy: {policyRefs: [!unknown x]}}, expect: unknown}
