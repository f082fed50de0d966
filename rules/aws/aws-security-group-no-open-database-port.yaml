id: aws-security-group-no-open-database-port
title: Security group must not open a database port to the internet
description: >-
  Databases and caches are built to sit behind a firewall, and several ask for no password by
  default. Open to all, they are found by scanners.
fix: Limit the source to the ranges of the database's clients, or to a security group.
severity: critical
source: https://docs.aws.amazon.com/AWSEC2/latest/APIReference/API_IpPermission.html
controls: [CM-7, SC-7]
match:
  types: [SecurityGroup, GroupRule, IngressRule]
params:
  databasePorts: [1433, 1521, 2379, 3306, 5432, 6379, 9042, 9200, 11211, 27017]
variables:
  - name: entryPorts
    expression: >-
      cel.bind(protocol, item.?protocol.orValue('').lowerAscii(),
      protocol in ['-1', 'all'] ? params.databasePorts
      : protocol in ['tcp', '6'] ? portsIn(params.databasePorts, item.?fromPort, item.?toPort) : [])
  - name: rulePorts
    expression: >-
      cel.bind(protocol, self.?protocol.or(self.?ipProtocol).orValue('').lowerAscii(),
      protocol in ['-1', 'all'] ? params.databasePorts
      : protocol in ['tcp', '6'] ? portsIn(params.databasePorts, self.?fromPort, self.?toPort) : [])
validations:
  - name: entry
    forEach: ingress[*]
    expression: "!variables.entryOpen || size(variables.entryPorts) == 0"
    messageExpression: >-
      'The whole internet can reach port ' + variables.entryPorts.map(port, string(port)).join(', ')
  - name: rule
    expression: size(variables.rulePorts) == 0 || !variables.ruleOpen
    messageExpression: >-
      'The whole internet can reach port ' + variables.rulePorts.map(port, string(port)).join(', ')
tests:
  - name: a private source, and another port
    inputs:
      ingress:
        - {protocol: tcp, fromPort: 5432, toPort: 5432, cidrBlocks: [10.0.0.0/8]}
        - {protocol: tcp, fromPort: 22, toPort: 22, cidrBlocks: [0.0.0.0/0]}
    expect: pass
  - name: a span
    inputs: {ingress: [{protocol: tcp, fromPort: 5400, toPort: 5500, ipv6CidrBlocks: ["::/0"]}]}
    expect: violation
    path: ingress[0]
    message: port 5432
  - name: egress
    type: GroupRule
    inputs: {type: egress, protocol: "-1", fromPort: 0, toPort: 0, cidrBlocks: [0.0.0.0/0]}
    expect: pass
  - name: every protocol, whatever the ports say
    type: GroupRule
    inputs: {type: ingress, protocol: "-1", fromPort: 0, toPort: 0, cidrBlocks: [0.0.0.0/0]}
    expect: violation
  - name: a VPC ingress rule
    type: IngressRule
    inputs: {ipProtocol: tcp, fromPort: 5432, toPort: 5432, cidrIpv4: 0.0.0.0/0}
    expect: violation
    path: cidrIpv4
  - name: not known yet
    inputs: {ingress: [{protocol: all, cidrBlocks: !unknown x}]}
    expect: unknown
