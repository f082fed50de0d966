id: aws-rds-proxy-require-tls
title: RDS proxy must require TLS
description: The database's own TLS setting does not cover the leg from a client to the proxy.
fix: Set requireTls to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/rds-controls.html#rds-43
controls: [SC-8, SC-13]
match:
  types: ["aws:rds/proxy:Proxy"]
validations:
  - name: tls
    expression: self.?requireTls.orValue(false)
tests:
  - {name: required, inputs: {requireTls: true}, expect: pass}
  - {name: optional by default, inputs: {engineFamily: MYSQL}, expect: violation}
