id: aws-sns-encrypted
title: SNS topic must be encrypted with a KMS key
description: With a key, publishing takes the right to use that key as well as the topic.
fix: >-
  Set kmsMasterKeyId. AWS services that publish to the topic need a key of your own that lets them
  use it.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/sns-controls.html#sns-1
controls: [SC-13, SC-28]
match:
  types: ["aws:sns/topic:Topic"]
validations:
  - name: key
    expression: isSet(self.?kmsMasterKeyId)
tests:
  - {name: a key, inputs: {kmsMasterKeyId: alias/aws/sns}, expect: pass}
  - {name: no key, inputs: {name: orders}, expect: violation}
