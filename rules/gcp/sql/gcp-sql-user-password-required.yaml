id: gcp-sql-user-password-required
title: Cloud SQL user must have a password
description: On MySQL, whoever reaches the instance can log in as a user that has none.
fix: Set password or passwordWo, or make it an IAM user through type.
severity: high
enforcement: advisory
source: https://cloud.google.com/sql/docs/mysql/create-manage-users
controls: [IA-5, IA-2]
match:
  types: ["gcp:sql/user:User"]
validations:
  - name: password
    expression: >-
      !(self.?type.orValue('') in ['', 'BUILT_IN']) ||
      isSet(self.?passwordWoVersion) || isSet(self.?passwordWo) || isSet(self.?password)
    message: The user has no password
tests:
  - {name: a password, inputs: {password: !unknown later}, expect: pass}
  - {name: a write-only one, inputs: {passwordWoVersion: 1}, expect: pass}
  - {name: an IAM user, inputs: {type: CLOUD_IAM_USER}, expect: pass}
  - {name: none, inputs: {name: root}, expect: violation, path: password}
