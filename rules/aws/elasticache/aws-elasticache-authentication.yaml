id: aws-elasticache-authentication
title: ElastiCache must ask clients to sign in
description: Otherwise whatever reaches the port can read and flush the cache.
fix: Set userGroupIds, or an authToken.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/elasticache-controls.html#elasticache-6
controls: [AC-3, IA-2]
match:
  types: [ReplicationGroup]
validations:
  - name: authentication
    expression: isSet(self.?authToken) || isSet(self.?authTokenWo) || isSet(self.?userGroupIds)
    unless: variables.followsPrimaryCache
tests:
  - {name: users, inputs: {userGroupIds: [shop]}, expect: pass}
  - {name: a token, inputs: {authToken: !secret example-example-example}, expect: pass}
  - {name: open by default, inputs: {engine: redis}, expect: violation}
