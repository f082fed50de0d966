id: aws-dynamodb-point-in-time-recovery
title: DynamoDB table must have point-in-time recovery
description: Without it, items that a bad deployment overwrites or deletes are gone.
fix: Set pointInTimeRecovery.enabled to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/dynamodb-controls.html#dynamodb-2
controls: [CP-9, CP-10]
match:
  types: ["aws:dynamodb/table:Table"]
validations:
  - name: recovery
    expression: self.?pointInTimeRecovery.enabled.orValue(false)
remediation: >-
  {'pointInTimeRecovery': merge(self.?pointInTimeRecovery.orValue({}), {'enabled': true})}
tests:
  - {name: enabled, inputs: {pointInTimeRecovery: {enabled: true}}, expect: pass}
  - name: off by default
    inputs: {name: orders}
    expect: violation
    remediated: {pointInTimeRecovery: {enabled: true}}
