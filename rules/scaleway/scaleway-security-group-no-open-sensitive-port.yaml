id: scaleway-security-group-no-open-sensitive-port
title: Security group must not open an admin or database port to the internet
description: >-
  These ports are scanned around the clock. An entry that names no source admits everyone, and one
  that names no port admits all ports. Entries apply in order, so a port that earlier ones drop for
  the whole internet is not open.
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
  - name: source
    expression: firstSet(item.?ipRange, item.?ip).orValue('0.0.0.0/0')
  - name: drops
    # An entry whose action is not known yet may be one.
    expression: |-
      self.?inboundRules.orValue([]).transformList(at, entry,
        !isKnown(entry.?action) || entry.?action.orValue('') == 'drop',
        cel.bind(span, isSet(entry.?portRange) ? entry.portRange : string(entry.?port.orValue(0)), {
          'at': at,
          'dropsTcp': entry.action == 'drop' && entry.?protocol.orValue('') in ['', 'TCP', 'ANY'],
          'source': firstSet(entry.?ipRange, entry.?ip).orValue('0.0.0.0/0'),
          'span': span in ['0', '0-0'] ? '*' : span}))
  - name: reachable
    # A drop for IPv4 leaves IPv6 open, and the other way round.
    expression: >-
      variables.admitted.filter(port, !coversInternet(variables.drops.map(drop,
      drop.at < key && drop.dropsTcp && size(portsIn([port], drop.span)) > 0 &&
      drop.source.contains(':') == variables.source.contains(':'), drop.source)))
validations:
  - name: exposed
    forEach: inboundRules[*]
    expression: >-
      !coversInternet(variables.source) || item.?action.orValue('') != 'accept' ||
      !(item.?protocol.orValue('') in ['', 'TCP', 'ANY']) || size(variables.admitted) == 0
    unless: size(variables.reachable) == 0
    messageExpression: >-
      'The whole internet can reach port ' + variables.reachable.map(port, string(port)).join(', ')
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
  - name: dropped first
    inputs: {inboundRules: [{action: drop, portRange: 22-23}, {action: accept, portRange: 20-25}]}
    expect: pass
  - name: dropped first, in two halves
    inputs:
      inboundRules:
        - {action: drop, ipRange: 0.0.0.0/1}
        - {action: drop, ipRange: 128.0.0.0/1, protocol: ANY}
        - {action: accept, port: 22}
    expect: pass
  - name: only one of its ports is dropped
    inputs: {inboundRules: [{action: drop, port: 22}, {action: accept, portRange: 20-25}]}
    expect: violation
    message: port 23
  - name: dropped too late
    inputs: {inboundRules: [{action: accept, port: 22}, {action: drop}, !unknown later]}
    expect: violation
  - name: dropped only for UDP, for one network, or for IPv6
    inputs:
      inboundRules:
        - {action: drop, protocol: UDP}
        - {action: drop, ipRange: 192.0.2.0/24}
        - {action: drop, ipRange: "::/0"}
        - {action: accept, port: 22}
    expect: violation
    path: inboundRules[3]
  - name: after a drop whose source is not known yet
    inputs: {inboundRules: [{action: drop, ipRange: !unknown later}, {action: accept, port: 22}]}
    expect: unknown
