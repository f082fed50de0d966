id: gcp-firewall-no-open-admin-port
title: Firewall must not open an admin port to the internet
description: >-
  SSH, Telnet, RDP, WinRM and the Docker API give control of a machine. Open to all, they are found
  by scanners, and one weak credential is enough.
fix: Limit sourceRanges to the ranges of your VPN or bastion, or use sourceTags.
severity: critical
source: https://cloud.google.com/firewall/docs/firewalls
controls: [AC-17, SC-7]
match:
  types: [Firewall]
params:
  adminPorts: [22, 23, 2375, 2376, 3389, 5985, 5986]
variables:
  - name: ports
    expression: "portsIn(params.adminPorts, isSet(item.?ports) ? item.ports : ['*'])"
validations:
  - name: exposed
    forEach: allows[*]
    expression: >-
      variables.closed || size(variables.ports) == 0 ||
      !(item.?protocol.orValue('').lowerAscii() in ['tcp', '6', 'all'])
    messageExpression: >-
      'The whole internet can reach port ' + variables.ports.map(port, string(port)).join(', ')
tests:
  - name: a private source
    inputs: {sourceRanges: [10.0.0.0/8], allows: [{protocol: tcp, ports: ["22"]}]}
    expect: pass
  - name: a list written as text
    inputs: {sourceRanges: '["0.0.0.0/0"]', allows: [{protocol: tcp, ports: ["22"]}]}
    expect: error
  - name: another port
    inputs: {sourceRanges: [0.0.0.0/0], allows: [{protocol: tcp, ports: ["5432"]}]}
    expect: pass
  - name: a span
    inputs: {sourceRanges: [0.0.0.0/0], allows: [{protocol: TCP, ports: [20-25]}]}
    expect: violation
    path: allows[0]
    message: port 22
  - {name: no source and no ports, inputs: {allows: [{protocol: all}]}, expect: violation}
  - name: not known yet
    inputs: {sourceRanges: [!unknown later], allows: [{protocol: tcp, ports: ["22"]}]}
    expect: unknown
