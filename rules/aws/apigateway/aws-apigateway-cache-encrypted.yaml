id: aws-apigateway-cache-encrypted
title: API Gateway cache must be encrypted
description: The cache stores whole responses, which may hold personal data or tokens.
fix: Set settings.cacheDataEncrypted to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/apigateway-controls.html#apigateway-5
controls: [SC-28]
match:
  types: ["aws:apigateway/methodSettings:MethodSettings"]
validations:
  - name: cache
    forEach: settings
    expression: "!item.?cachingEnabled.orValue(false) || item.?cacheDataEncrypted.orValue(false)"
remediation: "{'settings': merge(self.settings, {'cacheDataEncrypted': true})}"
tests:
  - {name: no cache, inputs: {settings: {metricsEnabled: true}}, expect: pass}
  - name: encrypted
    inputs: {settings: {cachingEnabled: true, cacheDataEncrypted: true}}
    expect: pass
  - name: a plain cache
    inputs: {settings: {cachingEnabled: true}}
    expect: violation
    remediated: {settings: {cachingEnabled: true, cacheDataEncrypted: true}}
