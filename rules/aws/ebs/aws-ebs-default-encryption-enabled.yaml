id: aws-ebs-default-encryption-enabled
title: EBS encryption by default must not be switched off
description: >-
  It is what encrypts the volumes that nobody thought about, such as those of Auto Scaling groups.
fix: Remove enabled, or set it to true.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ec2-controls.html#ec2-7
controls: [SC-13, SC-28]
match:
  types: [EncryptionByDefault]
validations:
  - name: enabled
    expression: self.?enabled.orValue(true)
tests:
  - {name: on by default, expect: pass}
  - {name: switched off, inputs: {enabled: false}, expect: violation}
