id: scaleway-security-group-no-open-sensitive-port
title: Security group must not open an admin or database port to the internet
description: >-
  These ports are scanned around the clock. An entry that names no source admits everyone, and one
  that names no port admits all ports.
fix: Set ipRange to the network that needs the port, or go through a bastion.
severity: critical
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/instance_security_group.md
controls: [CM-7, SC-7]
match:
  types: [SecurityGroup, SecurityGroupRules]
params:
  adminPorts: [22, 23, 2375, 2376, 3389, 5985, 5986]
  databasePorts: [1433, 1521, 2379, 3306, 5432, 6379, 9042, 9200, 11211, 27017]
variables:
  - name: admitted
    # The provider reads port 0, and a span of it alone, as every port.
    expression: >-
      cel.bind(span, isSet(item.?portRange) ? item.portRange : string(item.?port.orValue(0)),
      portsIn(params.adminPorts + params.databasePorts, span in ['0', '0-0'] ? '*' : span))
validations:
  - name: exposed
    forEach: inboundRules[*]
    expression: >-
      !coversInternet(firstSet(item.?ipRange, item.?ip).orValue('0.0.0.0/0')) ||
      item.?action.orValue('') != 'accept' || !(item.?protocol.orValue('') in ['', 'TCP', 'ANY']) ||
      size(variables.admitted) == 0
    messageExpression: >-
      'The whole internet can reach port ' + variables.admitted.map(port, string(port)).join(', ')
tests:
  - name: HTTPS for all, SSH for the office
    inputs: {inboundRules: [{action: accept, port: 443}, {action: accept, port: 22, ip: 192.0.2.1}]}
    expect: pass
  - name: no source
    inputs: {inboundRules: [{action: accept, port: 22}]}
    expect: violation
    path: inboundRules[0]
    message: port 22
  - name: a span
    type: SecurityGroupRules
    inputs: {inboundRules: [{action: accept, portRange: 5400-5500, ipRange: "::/0"}]}
    expect: violation
    message: port 5432
  - {name: no port, inputs: {inboundRules: [{action: accept}]}, expect: violation}
  - name: the span 0-0
    inputs: {inboundRules: [{action: accept, portRange: 0-0}]}
    expect: violation
  - name: not known yet
    inputs: {inboundRules: [{action: accept, port: !unknown x}]}
    expect: unknown
