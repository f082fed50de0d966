id: aws-cloudtrail-kms-key
title: Trail must encrypt its logs with a KMS key
description: With a key of your own, access to the bucket alone is not enough to read the logs.
fix: Set kmsKeyId to a key whose policy lets CloudTrail encrypt.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudtrail-controls.html#cloudtrail-2
controls: [AU-9, SC-13, SC-28]
match:
  types: ["aws:cloudtrail/trail:Trail"]
validations:
  - name: key
    expression: isSet(self.?kmsKeyId)
tests:
  - {name: a key of this stack, inputs: {kmsKeyId: !unknown later}, expect: pass}
  - {name: no key, inputs: {name: audit}, expect: violation}
