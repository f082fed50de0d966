id: aws-dms-endpoint-tls
title: DMS endpoint must use TLS
description: A migration copies the whole database, and by default does so in the clear.
fix: Set sslMode to require, verify-ca or verify-full. For Redis, remove sslSecurityProtocol.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/dms-controls.html#dms-9
controls: [SC-8, SC-13]
match:
  types: ["aws:dms/endpoint:Endpoint"]
params:
  # The engines that take an sslMode.
  engines: [
    aurora, aurora-postgresql, azuredb, db2, docdb, mariadb, mongodb, mysql, oracle, postgres,
    sqlserver, sybase,
  ]
validations:
  - name: mode
    expression: >-
      !(self.?engineName.orValue('') in params.engines) ||
      !(self.?sslMode.orValue('') in ['', 'none'])
  - name: redis
    forEach: redisSettings.sslSecurityProtocol
    expression: item != 'plaintext'
tests:
  - {name: TLS, inputs: {engineName: postgres, sslMode: require}, expect: pass}
  - {name: an engine without the setting, inputs: {engineName: kinesis}, expect: pass}
  - {name: plain by default, inputs: {engineName: mysql}, expect: violation}
  - name: plain Redis
    inputs: {engineName: redis, redisSettings: {sslSecurityProtocol: plaintext}}
    expect: violation
