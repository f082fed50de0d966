id: aws-security-group-no-open-high-risk-port
title: Security group must not open a high-risk port to the internet
description: >-
  File sharing, mail, and the usual ports of development servers and dashboards are scanned all day,
  and what listens there often has no login.
fix: Limit the source to known ranges or a security group, or put a load balancer with TLS in front.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ec2-controls.html#ec2-19
controls: [CM-7, SC-7]
params:
  ports: [
    20, 21, 25, 110, 135, 143, 445, 1434, 3000, 4333, 5000, 5500, 5601, 8080, 8088, 8888, 9300,
  ]
variables:
  - name: ports
    expression: >-
      variables.isAnyProtocol ? params.ports
      : variables.isTcp ? portsIn(params.ports, item.?fromPort, item.?toPort)
      : []
validations:
  - name: ports
    subject: ingressRule
    expression: size(variables.ports) == 0 || !variables.isOpenIngress
    messageExpression: >-
      'The whole internet can reach port ' + variables.ports.map(port, string(port)).join(', ')
tests:
  - name: HTTPS
    inputs: {ingress: [{protocol: tcp, fromPort: 443, toPort: 443, cidrBlocks: [0.0.0.0/0]}]}
    expect: pass
  - name: SMB
    inputs: {ingress: [{protocol: tcp, fromPort: 443, toPort: 445, cidrBlocks: [0.0.0.0/0]}]}
    expect: violation
    message: port 445
  - name: every protocol
    type: IngressRule
    inputs: {ipProtocol: "-1", cidrIpv6: "::/0"}
    expect: violation
