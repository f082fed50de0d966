id: aws-efs-access-point-confined
title: EFS access point must confine its clients
description: >-
  Without a directory and a user of its own, its clients see the whole file system as whoever they
  claim to be.
fix: Set rootDirectory.path to a subdirectory, and set posixUser.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/efs-controls.html#efs-3
controls: [AC-6]
match:
  types: ["aws:efs/accessPoint:AccessPoint"]
validations:
  - name: directory
    expression: "!(self.?rootDirectory.path.orValue('') in ['', '/'])"
    message: The access point shows the whole file system
  - name: user
    expression: has(self.posixUser)
    message: Clients choose their own user
tests:
  - name: confined
    inputs: {rootDirectory: {path: /shop}, posixUser: {uid: 1000, gid: 1000}}
    expect: pass
  - name: the root
    inputs: {rootDirectory: {path: /}, posixUser: {uid: 1000, gid: 1000}}
    expect: violation
  - {name: no user, inputs: {rootDirectory: {path: /shop}}, expect: violation}
