id: aws-athena-workgroup-metrics
title: Athena workgroup must publish query metrics
description: The metrics show failed queries and unusually large scans, which may be a bulk export.
fix: Remove configuration.publishCloudwatchMetricsEnabled, or set it to true.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/athena-controls.html#athena-4
controls: [AU-12, CA-7]
match:
  types: ["aws:athena/workgroup:Workgroup"]
validations:
  - name: metrics
    expression: self.?configuration.publishCloudwatchMetricsEnabled.orValue(true)
remediation: >-
  {'configuration': merge(self.configuration, {'publishCloudwatchMetricsEnabled': true})}
tests:
  - {name: on by default, inputs: {name: reports}, expect: pass}
  - name: switched off
    inputs: {configuration: {publishCloudwatchMetricsEnabled: false}}
    expect: violation
    remediated: {configuration: {publishCloudwatchMetricsEnabled: true}}
