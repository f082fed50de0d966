id: aws-bucket-no-public-acl
title: Bucket must not have a public ACL
description: >-
  A public ACL lets anyone list the bucket, or even write to it. "Authenticated users" are everyone
  with an AWS account.
fix: Remove the ACL, and serve public content through CloudFront or signed URLs.
severity: high
source: https://docs.aws.amazon.com/AmazonS3/latest/userguide/acl-overview.html
controls: [AC-3]
subjects:
  acl: {Bucket: [acl], BucketAcl: [acl]}
  nativeAcl: {"aws-native:s3:Bucket": [accessControl]}
  grantee:
    Bucket: [{path: "grants[*].uri", name: grant}]
    BucketAcl: [{path: "accessControlPolicy.grants[*].grantee.uri", name: policy-grant}]
validations:
  - name: canned
    subject: acl
    expression: "!variables.isPublicAcl"
    messageExpression: "'The ACL ' + item + ' makes the bucket public'"
  - name: native
    subject: nativeAcl
    expression: "!(item in ['PublicRead', 'PublicReadWrite', 'AuthenticatedRead'])"
    messageExpression: "'The ACL ' + item + ' makes the bucket public'"
  - subject: grantee
    expression: "!variables.isPublicGroup"
    message: This grant makes the bucket public
tests:
  - name: log delivery
    inputs: {grants: [{uri: "http://acs.amazonaws.com/groups/s3/LogDelivery"}]}
    expect: pass
  - {name: public, inputs: {acl: public-read}, expect: violation, path: acl}
  - name: a grant to everyone
    inputs: {grants: [{uri: "http://acs.amazonaws.com/groups/global/AllUsers"}]}
    expect: violation
  - name: a grant to every account
    type: BucketAcl
    inputs:
      accessControlPolicy:
        grants: [{grantee: {uri: "http://acs.amazonaws.com/groups/global/AuthenticatedUsers"}}]
    expect: violation
  - name: aws-native
    type: aws-native:s3:Bucket
    inputs: {accessControl: PublicRead}
    expect: violation
  - {name: not known yet, inputs: {acl: !unknown later}, expect: unknown}
