id: aws-elb-desync-mitigation
title: Load balancer must block ambiguous HTTP requests
description: >-
  In monitor mode it forwards the requests that are used for request smuggling, and only counts
  them.
fix: Remove desyncMitigationMode, or set it to defensive or strictest.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/elb-controls.html#elb-12
controls: [AC-4, SI-10]
match:
  types: [LoadBalancer, ClassicLoadBalancer]
validations:
  - name: mode
    forEach: desyncMitigationMode
    expression: "!variables.balancesHttp || item != 'monitor'"
tests:
  - {name: defensive, inputs: {desyncMitigationMode: defensive}, expect: pass}
  - {name: only counted, inputs: {desyncMitigationMode: monitor}, expect: violation}
  - name: a classic load balancer
    type: ClassicLoadBalancer
    inputs: {desyncMitigationMode: monitor}
    expect: violation
