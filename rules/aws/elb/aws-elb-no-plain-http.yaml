id: aws-elb-no-plain-http
title: Public load balancer must not serve plain HTTP
description: >-
  Whoever is on the path between a client and the load balancer can read and alter plain HTTP.
fix: Serve HTTPS, and let the HTTP listener only redirect to it.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/elb-controls.html#elb-1
controls: [SC-8, SC-23]
subjects:
  listener: {Listener: [self]}
  classicListener: {ClassicLoadBalancer: ["listeners[*]"]}
variables:
  - name: isHttp
    expression: >-
      isSet(self.?protocol) ? self.protocol.upperAscii() == 'HTTP'
      : !isSet(self.?certificateArn) && self.?port.orValue(0) == 80
  - name: servesNothing
    expression: >-
      self.?defaultActions.orValue([]).exists(action,
        action.?type.orValue('') == 'fixed-response' ||
        action.?type.orValue('') == 'redirect' && action.?redirect.protocol.orValue('') == 'HTTPS')
  - name: isInternal
    expression: >-
      dependenciesOf(self.?loadBalancerArn, 'LoadBalancer').exists(balancer,
        balancer.inputs.?internal.orValue(false))
validations:
  - name: listener
    subject: listener
    expression: "!variables.isHttp"
    unless: variables.servesNothing || variables.isInternal
  - name: classic
    subject: classicListener
    expression: self.?internal.orValue(false) || item.?lbProtocol.orValue('').upperAscii() != 'HTTP'
tests:
  - name: a redirect
    inputs: {protocol: HTTP, defaultActions: [{type: redirect, redirect: {protocol: HTTPS}}]}
    expect: pass
  - name: an internal load balancer
    inputs: {protocol: HTTP, loadBalancerArn: !unknown later}
    propertyDependencies: {loadBalancerArn: [inner]}
    resources: [{type: LoadBalancer, name: inner, inputs: {internal: true}}]
    expect: pass
  - name: HTTP
    inputs: {protocol: HTTP, defaultActions: [{type: forward}]}
    expect: violation
    path: protocol
  - {name: HTTP by its port, inputs: {port: 80}, expect: violation}
  - name: a classic load balancer
    type: ClassicLoadBalancer
    inputs: {listeners: [{lbProtocol: http}]}
    expect: violation
