id: aws-elb-access-logs-enabled
title: Load balancer must write access logs
description: >-
  They are the only record of the requests that never reached a target, and of each client's
  address.
fix: Set accessLogs.bucket, and accessLogs.enabled to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/elb-controls.html#elb-5
controls: [AU-2, AU-12]
subjects:
  balancer: {LoadBalancer: [self]}
  classic: {ClassicLoadBalancer: [self]}
validations:
  - name: logs
    subject: balancer
    expression: "!variables.balancesHttp || item.?accessLogs.enabled.orValue(false)"
  - name: classic
    subject: classic
    expression: has(item.accessLogs) && item.accessLogs.?enabled.orValue(true)
tests:
  - {name: enabled, inputs: {accessLogs: {bucket: logs, enabled: true}}, expect: pass}
  - {name: a bucket is not enough, inputs: {accessLogs: {bucket: logs}}, expect: violation}
  - name: for a classic one it is
    type: ClassicLoadBalancer
    inputs: {accessLogs: {bucket: logs}}
    expect: pass
  - {name: a classic one without logs, type: ClassicLoadBalancer, expect: violation}
