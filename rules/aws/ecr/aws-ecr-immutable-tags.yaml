id: aws-ecr-immutable-tags
title: ECR tags must be immutable
description: >-
  Whoever can push may move a mutable tag, so what is deployed need not be what was reviewed.
fix: >-
  Set imageTagMutability to IMMUTABLE, or to IMMUTABLE_WITH_EXCLUSION to keep a tag such as latest.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ecr-controls.html#ecr-2
controls: [CM-2, SI-7]
match:
  types: ["aws:ecr/repository:Repository"]
validations:
  - name: tags
    expression: self.?imageTagMutability.orValue('') in ['IMMUTABLE', 'IMMUTABLE_WITH_EXCLUSION']
tests:
  - {name: immutable, inputs: {imageTagMutability: IMMUTABLE}, expect: pass}
  - {name: mutable by default, inputs: {name: api}, expect: violation}
