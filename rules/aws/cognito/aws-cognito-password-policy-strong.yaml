id: aws-cognito-password-policy-strong
title: Cognito user pool must ask for strong passwords
description: >-
  A passwordPolicy replaces Cognito's sound default whole, so each requirement that it leaves out is
  switched off.
fix: Set minimumLength and all four require flags, and let temporary passwords expire within a week.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cognito-controls.html#cognito-3
controls: [IA-5]
match:
  types: ["aws:cognito/userPool:UserPool"]
params:
  minLength: 8
  maxTemporaryDays: 7
validations:
  - name: length
    forEach: passwordPolicy
    expression: item.?minimumLength.orValue(0) >= params.minLength
    messageExpression: "'Passwords may be shorter than %d characters'.format([params.minLength])"
  - name: characters
    forEach: passwordPolicy
    expression: >-
      item.?requireLowercase.orValue(false) && item.?requireUppercase.orValue(false) &&
      item.?requireNumbers.orValue(false) && item.?requireSymbols.orValue(false)
    message: Passwords need not mix both cases, digits and symbols
  - name: temporary
    forEach: passwordPolicy.temporaryPasswordValidityDays
    expression: item <= params.maxTemporaryDays
    messageExpression: >-
      'Temporary passwords last longer than %d days'.format([params.maxTemporaryDays])
tests:
  - {name: the default policy, inputs: {name: users}, expect: pass}
  - name: a strong policy
    inputs:
      passwordPolicy:
        minimumLength: 12
        requireLowercase: true
        requireUppercase: true
        requireNumbers: true
        requireSymbols: true
    expect: pass
  - name: short
    inputs: {passwordPolicy: {minimumLength: 6}}
    expect: violation
    message: shorter than 8
  - name: only a length
    inputs: {passwordPolicy: {minimumLength: 12}}
    expect: violation
    message: both cases
  - name: a month to sign in
    inputs: {passwordPolicy: {temporaryPasswordValidityDays: 30}}
    expect: violation
    message: longer than 7
