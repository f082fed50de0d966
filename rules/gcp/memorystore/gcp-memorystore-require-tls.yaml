id: gcp-memorystore-require-tls
title: Memorystore must encrypt its connections
description: Otherwise the data and the password cross the network as plain text.
fix: >-
  Set transitEncryptionMode to SERVER_AUTHENTICATION, or on a Redis cluster to
  TRANSIT_ENCRYPTION_MODE_SERVER_AUTHENTICATION. The change replaces the resource.
severity: medium
enforcement: disabled
source: https://cloud.google.com/memorystore/docs/redis/about-in-transit-encryption
controls: [SC-8]
match:
  types: [RedisInstance, RedisCluster, MemorystoreInstance]
validations:
  - name: tls
    expression: self.?transitEncryptionMode.orValue('').endsWith('SERVER_AUTHENTICATION')
    message: Connections are not encrypted
tests:
  - {name: TLS, inputs: {transitEncryptionMode: SERVER_AUTHENTICATION}, expect: pass}
  - {name: the default, inputs: {}, expect: violation, path: transitEncryptionMode}
  - {name: switched off, inputs: {transitEncryptionMode: DISABLED}, expect: violation}
