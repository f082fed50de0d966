id: aws-kinesis-retention
title: Kinesis stream must keep its records long enough
description: With the default of 24 hours, a consumer that is down for a weekend loses data.
fix: Raise retentionPeriod, which is in hours.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/kinesis-controls.html#kinesis-3
controls: [CP-9, SI-12]
match:
  types: ["aws:kinesis/stream:Stream"]
params:
  minHours: 168
validations:
  - name: hours
    expression: self.?retentionPeriod.orValue(24) >= params.minHours
    messageExpression: "'Records are kept for fewer than %d hours'.format([params.minHours])"
tests:
  - {name: a week, inputs: {retentionPeriod: 168}, expect: pass}
  - {name: a day by default, inputs: {shardCount: 1}, expect: violation}
