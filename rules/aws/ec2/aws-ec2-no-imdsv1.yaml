id: aws-ec2-no-imdsv1
title: Instance metadata must not be served without a token
description: >-
  With IMDSv1, one forged request through an application on the instance gives away the credentials
  of its role.
fix: Set httpTokens to required.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ec2-controls.html#ec2-8
controls: [AC-3, AC-6]
subjects:
  options: {Machine: [metadataOptions], InstanceMetadataDefaults: [self]}
validations:
  - name: tokens
    subject: options
    expression: >-
      item.?httpEndpoint.orValue('') == 'disabled' || item.?httpTokens.orValue('') != 'optional'
tests:
  - {name: tokens required, inputs: {metadataOptions: {httpTokens: required}}, expect: pass}
  - name: no metadata service
    inputs: {metadataOptions: {httpTokens: optional, httpEndpoint: disabled}}
    expect: pass
  - {name: tokens optional, inputs: {metadataOptions: {httpTokens: optional}}, expect: violation}
  - name: the account's default
    type: InstanceMetadataDefaults
    inputs: {httpTokens: optional}
    expect: violation
