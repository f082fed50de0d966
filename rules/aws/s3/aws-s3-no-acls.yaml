id: aws-s3-no-acls
title: Bucket must not use ACLs
description: ACLs grant access object by object, where no review of the bucket's policy sees it.
fix: >-
  Remove the ACL, set objectOwnership to BucketOwnerEnforced, and grant access in the bucket's
  policy.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/s3-controls.html#s3-12
controls: [AC-3, AC-6]
match:
  types: [Bucket, BucketAcl, "aws:s3/bucketOwnershipControls:BucketOwnershipControls"]
validations:
  - name: ownership
    forEach: rule.objectOwnership
    expression: "!(item in ['ObjectWriter', 'BucketOwnerPreferred'])"
    message: This setting switches ACLs on
  - name: canned
    forEach: acl
    expression: item in ['', 'private']
  - name: grants
    expression: "!isSet(self.?grants) && !isSet(self.?accessControlPolicy.grants)"
tests:
  - {name: private, inputs: {acl: private}, expect: pass}
  - {name: a canned ACL, inputs: {acl: log-delivery-write}, expect: violation}
  - name: a grant
    type: BucketAcl
    inputs: {accessControlPolicy: {grants: [{permission: READ}]}}
    expect: violation
  - name: ACLs switched on
    type: "aws:s3/bucketOwnershipControls:BucketOwnershipControls"
    inputs: {rule: {objectOwnership: ObjectWriter}}
    expect: violation
