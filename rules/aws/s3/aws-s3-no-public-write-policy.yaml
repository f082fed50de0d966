id: aws-s3-no-public-write-policy
title: Bucket policy must not let everyone write
description: >-
  Anyone can plant or delete objects, or take over the bucket's policy, as soon as Block Public
  Access is off.
fix: Name the writers in Principal. For uploads from browsers, hand out presigned URLs.
severity: critical
source: https://docs.aws.amazon.com/securityhub/latest/userguide/s3-controls.html#s3-3
controls: [AC-3, AC-6, SC-7]
match:
  types:
    - Bucket
    - BucketPolicy
    - "aws:s3/accessPoint:AccessPoint"
    - "aws:s3control/accessPointPolicy:AccessPointPolicy"
    - NativeS3PolicyHolder
params:
  actions:
    - "s3:PutObject"
    - "s3:PutObjectAcl"
    - "s3:DeleteObject"
    - "s3:DeleteObjectVersion"
    - "s3:PutBucketAcl"
    - "s3:PutBucketPolicy"
    - "s3:DeleteBucketPolicy"
    - "s3:DeleteBucket"
variables:
  - name: actions
    expression: params.actions.filter(action, item.covers(action))
validations:
  - name: statement
    subject: resourceStatement
    expression: "!variables.isPublicStatement || size(variables.actions) == 0"
    messageExpression: "'This statement allows ' + variables.actions[0] + ' to anyone'"
tests:
  - name: reading
    inputs: {policy: {Statement: {Effect: Allow, Principal: "*", Action: "s3:GetObject"}}}
    expect: pass
  - name: writing
    type: BucketPolicy
    inputs: {policy: '{"Statement": [{"Effect": "Allow", "Principal": "*", "Action": "s3:Put*"}]}'}
    expect: violation
    path: policy.Statement[0]
    message: s3:PutObject to anyone
  - name: all but one endpoint is denied
    inputs:
      policy:
        Statement:
          - {Effect: Allow, Principal: "*", Action: "s3:*"}
          - Effect: Deny
            Principal: "*"
            Action: "s3:*"
            Condition: {StringNotEquals: {"aws:SourceVpce": vpce-1}}
    expect: pass
  - name: aws-native
    type: "aws-native:s3:BucketPolicy"
    inputs: {policyDocument: {Statement: [{Effect: Allow, Principal: {AWS: "*"}, Action: "*"}]}}
    expect: violation
