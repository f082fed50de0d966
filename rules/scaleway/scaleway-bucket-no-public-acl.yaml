id: scaleway-bucket-no-public-acl
title: Bucket must not have a public ACL
description: >-
  A public ACL lets anyone list the bucket, or even write to it. "Authenticated users" are everyone
  with an account.
fix: Use the ACL private, and share single objects through a bucket policy or signed URLs.
severity: high
enforcement: advisory
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/object_bucket_acl.md
controls: [AC-3]
match:
  types: [Bucket, BucketAcl]
validations:
  - name: canned
    forEach: acl
    expression: "!(item in ['public-read', 'public-read-write', 'authenticated-read'])"
    messageExpression: "'The ACL ' + item + ' makes the bucket public'"
  - name: grant
    forEach: accessControlPolicy.grants[*].grantee.uri
    expression: "!item.endsWith('/AllUsers') && !item.endsWith('/AuthenticatedUsers')"
    message: This grant makes the bucket public
tests:
  - {name: private, inputs: {acl: private}, expect: pass}
  - {name: public, inputs: {acl: public-read}, expect: violation}
  - name: a grant to everyone
    type: BucketAcl
    inputs:
      accessControlPolicy:
        grants: [{grantee: {uri: "http://acs.amazonaws.com/groups/global/AllUsers"}}]
    expect: violation
  - {name: not known yet, inputs: {acl: !unknown later}, expect: unknown}
