id: aws-iam-user-no-access-key
title: IAM user must not have an active access key
description: An access key never expires, and works from anywhere for whoever finds it.
fix: Use a role, through OIDC for CI and IAM Identity Center for people.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/IAM/latest/UserGuide/best-practices.html
controls: [AC-2, IA-5]
match:
  types: ["aws:iam/accessKey:AccessKey"]
validations:
  - name: status
    expression: self.?status.orValue('') == 'Inactive'
tests:
  - {name: inactive, inputs: {status: Inactive}, expect: pass}
  - {name: active by default, inputs: {user: deploy}, expect: violation}
