id: aws-s3-require-tls
title: Bucket must refuse plain HTTP
description: S3 serves HTTP as readily as HTTPS, unless the bucket's policy says no.
fix: >-
  In the bucket's policy, deny s3:* on the bucket and its objects to everyone when
  aws:SecureTransport is false.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/s3-controls.html#s3-5
controls: [SC-8, SC-13, SC-23]
match:
  types: [Bucket]
variables:
  - name: separatePolicyRefusesHttp
    expression: >-
      anyLinked('BucketPolicy', policy,
        names(policy.inputs.?bucket, resource, self.?bucket, 'AnyBucket'),
        statements(policy.inputs.?policy).exists(s,
          s.?Effect.orValue('') == 'Deny' && s.isForAnyone() &&
          ['s3:GetObject', 's3:PutObject', 's3:ListBucket'].all(action, s.covers(action)) &&
          s.?Resource.orValue([]).exists(arn, arn.endsWith('*')) &&
          s.conditionsOn('aws:SecureTransport', ['Bool', 'BoolIfExists'])
          .exists(values, 'false' in values)))
validations:
  - name: tls
    expression: >-
      variables.separatePolicyRefusesHttp ||
      statements(self.?policy).exists(s,
        s.?Effect.orValue('') == 'Deny' && s.isForAnyone() &&
        ['s3:GetObject', 's3:PutObject', 's3:ListBucket'].all(action, s.covers(action)) &&
        s.?Resource.orValue([]).exists(arn, arn.endsWith('*')) &&
        s.conditionsOn('aws:SecureTransport', ['Bool', 'BoolIfExists'])
        .exists(values, 'false' in values))
tests:
  - name: its own policy
    inputs:
      policy:
        Statement:
          Effect: Deny
          Principal: "*"
          Action: "s3:*"
          Resource: "arn:aws:s3:::shop/*"
          Condition: {Bool: {"aws:SecureTransport": "false"}}
    expect: pass
  - name: a separate policy
    inputs: {bucket: shop}
    resources:
      - type: BucketPolicy
        inputs:
          bucket: shop
          policy:
            Statement:
              Effect: Deny
              Principal: "*"
              Action: "*"
              Resource: "*"
              Condition: {BoolIfExists: {"aws:securetransport": false}}
    expect: pass
  - name: only uploads
    inputs:
      policy:
        Statement:
          Effect: Deny
          Principal: "*"
          Action: "s3:PutObject"
          Resource: "arn:aws:s3:::shop/*"
          Condition: {Bool: {"aws:SecureTransport": "false"}}
    expect: violation
  - {name: no policy, inputs: {bucket: shop}, expect: violation}
  - name: a policy that is not known yet
    inputs: {bucket: shop}
    resources: [{type: BucketPolicy, inputs: {bucket: shop, policy: !unknown later}}]
    expect: unknown
