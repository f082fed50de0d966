id: aws-cloudtrail-logging-enabled
title: Trail must be recording
description: A stopped trail looks like an audit log, and records nothing.
fix: Remove enableLogging, or set it to true.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudtrail-controls.html#cloudtrail-1
controls: [AU-2, AU-12]
match:
  types: ["aws:cloudtrail/trail:Trail"]
validations:
  - name: logging
    expression: self.?enableLogging.orValue(true)
remediation: "{'enableLogging': true}"
tests:
  - {name: on by default, inputs: {name: audit}, expect: pass}
  - name: stopped
    inputs: {enableLogging: false}
    expect: violation
    remediated: {enableLogging: true}
