id: aws-cloudtrail-log-validation
title: Trail must sign its log files
description: Signed digests are what proves that no log file was changed or removed.
fix: Set enableLogFileValidation to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudtrail-controls.html#cloudtrail-4
controls: [AU-9, SI-7]
match:
  types: ["aws:cloudtrail/trail:Trail"]
validations:
  - name: validation
    expression: self.?enableLogFileValidation.orValue(false)
remediation: "{'enableLogFileValidation': true}"
tests:
  - {name: signed, inputs: {enableLogFileValidation: true}, expect: pass}
  - name: off by default
    inputs: {name: audit}
    expect: violation
    remediated: {enableLogFileValidation: true}
