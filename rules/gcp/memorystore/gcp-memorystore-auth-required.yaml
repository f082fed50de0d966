id: gcp-memorystore-auth-required
title: Memorystore must ask clients to authenticate
description: Otherwise each machine on the network can read, change and flush the data.
fix: >-
  Set authEnabled on a Redis instance. Set authorizationMode to AUTH_MODE_IAM_AUTH on a Redis
  cluster, and to IAM_AUTH on a Memorystore instance.
severity: high
enforcement: advisory
source: https://cloud.google.com/memorystore/docs/redis/auth-overview
controls: [IA-2, AC-3]
subjects:
  instance: {RedisInstance: [self]}
  cluster: {RedisCluster: [self], MemorystoreInstance: [self]}
validations:
  - name: auth
    subject: instance
    expression: item.?authEnabled.orValue(false)
    message: Clients need no password
  - name: mode
    subject: cluster
    expression: >-
      !(item.?authorizationMode.orValue('') in
      ['', 'AUTH_MODE_DISABLED', 'AUTH_MODE_UNSPECIFIED', 'AUTH_DISABLED'])
    message: Clients need not authenticate
tests:
  - {name: a password, type: RedisInstance, inputs: {authEnabled: true}, expect: pass}
  - {name: an instance's default, type: RedisInstance, inputs: {}, expect: violation}
  - {name: IAM, type: MemorystoreInstance, inputs: {authorizationMode: IAM_AUTH}, expect: pass}
  - name: switched off
    type: RedisCluster
    inputs: {authorizationMode: AUTH_MODE_DISABLED}
    expect: violation
