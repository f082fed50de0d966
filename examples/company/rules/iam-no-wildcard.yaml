id: company-iam-no-wildcard
title: IAM policies must name each action that they allow
severity: high
validations:
  - subject: aws.identityStatement
    expression: >-
      item.?Effect.orValue('') != 'Allow' ||
      !has(item.NotAction) && item.?Action.orValue([]).all(action, !action.contains('*'))
tests:
  - name: named actions, and a wildcard that denies
    type: aws:iam/policy:Policy
    inputs:
      policy: >-
        {"Statement": [{"Effect": "Allow", "Action": "s3:GetObject"},
        {"Effect": "Deny", "Action": "iam:*"}]}
    expect: pass
  - name: a whole service, in a role's inline policy
    type: aws:iam/role:Role
    inputs:
      inlinePolicies: [{policy: '{"Statement": [{"Effect": "Allow", "Action": "s3:*"}]}'}]
    expect: violation
    path: inlinePolicies[0].policy.Statement[0]
  - name: all but one action
    type: aws:iam/policy:Policy
    inputs: {policy: {Statement: {Effect: Allow, NotAction: "iam:CreateUser"}}}
    expect: violation
