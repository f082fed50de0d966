id: aws-ssm-document-not-public
title: SSM document must not be public
description: >-
  Every AWS account can read a public document, with the commands, host names and any credentials in
  it.
fix: Replace All in permissions.account_ids with the ids of the accounts that need it.
severity: critical
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ssm-controls.html#ssm-4
controls: [AC-3, AC-21]
match:
  types: ["aws:ssm/document:Document"]
validations:
  - name: accounts
    forEach: permissions.account_ids
    expression: item.split(',').all(account, account.trim().lowerAscii() != 'all')
tests:
  - name: two accounts
    inputs: {permissions: {type: Share, account_ids: "111122223333,444455556666"}}
    expect: pass
  - name: everyone
    inputs: {permissions: {type: Share, account_ids: "111122223333, All"}}
    expect: violation
