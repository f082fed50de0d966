id: aws-kms-key-rotation
title: KMS key must rotate
description: >-
  Rotation limits how much data one version of the key protects. KMS keeps the old versions, so
  nothing needs to be encrypted again.
fix: Set enableKeyRotation to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/kms-controls.html#kms-4
controls: [SC-12, SC-28]
match:
  types: ["aws:kms/key:Key"]
variables:
  - name: canRotate
    expression: >-
      self.?customerMasterKeySpec.orValue('') in ['', 'SYMMETRIC_DEFAULT'] &&
      !isSet(self.?customKeyStoreId) && self.?isEnabled.orValue(true)
validations:
  - name: rotation
    expression: self.?enableKeyRotation.orValue(false)
    unless: "!variables.canRotate"
remediation: "{'enableKeyRotation': true}"
tests:
  - {name: rotates, inputs: {enableKeyRotation: true}, expect: pass}
  - {name: an asymmetric key, inputs: {customerMasterKeySpec: RSA_2048}, expect: pass}
  - name: off by default
    inputs: {description: data}
    expect: violation
    path: enableKeyRotation
    remediated: {enableKeyRotation: true}
