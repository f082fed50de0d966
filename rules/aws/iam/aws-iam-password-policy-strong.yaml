id: aws-iam-password-policy-strong
title: Account password policy must ask for strong passwords
description: >-
  Short or reused console passwords are the easiest to guess, or to find in another site's leak.
fix: Set minimumPasswordLength, passwordReusePrevention and all four require flags.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/iam-controls.html#iam-7
controls: [IA-5]
match:
  types: ["aws:iam/accountPasswordPolicy:AccountPasswordPolicy"]
params:
  minLength: 14
  minRemembered: 24
validations:
  - name: length
    expression: self.?minimumPasswordLength.orValue(0) >= params.minLength
    messageExpression: "'Passwords may be shorter than %d characters'.format([params.minLength])"
  - name: reuse
    expression: self.?passwordReusePrevention.orValue(0) >= params.minRemembered
    messageExpression: >-
      'Fewer than %d earlier passwords are refused'.format([params.minRemembered])
  - name: characters
    expression: >-
      self.?requireLowercaseCharacters.orValue(false) &&
      self.?requireUppercaseCharacters.orValue(false) && self.?requireNumbers.orValue(false) &&
      self.?requireSymbols.orValue(false)
    message: Passwords need not mix both cases, digits and symbols
tests:
  - name: strong
    inputs:
      minimumPasswordLength: 14
      passwordReusePrevention: 24
      requireLowercaseCharacters: true
      requireUppercaseCharacters: true
      requireNumbers: true
      requireSymbols: true
    expect: pass
  - {name: short, inputs: {minimumPasswordLength: 8}, expect: violation, message: shorter than 14}
  - {name: reused, inputs: {passwordReusePrevention: 5}, expect: violation, message: Fewer than 24}
  - {name: only digits, inputs: {requireNumbers: true}, expect: violation, message: both cases}
