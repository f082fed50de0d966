id: aws-cloudwatch-logs-retention
title: Log group must keep its logs long enough
description: A break-in is often found months later, when short-lived logs are gone.
fix: Raise retentionInDays, or remove it to keep the logs for ever.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/cloudwatch-controls.html#cloudwatch-16
controls: [AU-11, SI-12]
match:
  types: ["aws:cloudwatch/logGroup:LogGroup"]
params:
  minDays: 365
validations:
  - name: days
    forEach: retentionInDays
    expression: item <= 0 || item >= params.minDays
    messageExpression: "'Logs are kept for %d days, not %d'.format([item, params.minDays])"
tests:
  - {name: for ever, inputs: {retentionInDays: 0}, expect: pass}
  - {name: a year, inputs: {retentionInDays: 365}, expect: pass}
  - {name: a week, inputs: {retentionInDays: 7}, expect: violation, message: for 7 days}
