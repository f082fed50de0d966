id: aws-elb-drop-invalid-headers
title: Application load balancer must drop invalid headers
description: >-
  A malformed header that the load balancer and a target read differently can smuggle a request past
  it.
fix: >-
  Set dropInvalidHeaderFields to true. Header names may then hold only letters, digits and hyphens.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/elb-controls.html#elb-4
controls: [SC-7, SI-10]
match:
  types: [LoadBalancer]
validations:
  - name: headers
    expression: "!variables.balancesHttp || self.?dropInvalidHeaderFields.orValue(false)"
tests:
  - {name: dropped, inputs: {dropInvalidHeaderFields: true}, expect: pass}
  - {name: a network load balancer, inputs: {loadBalancerType: network}, expect: pass}
  - {name: kept by default, inputs: {name: web}, expect: violation}
