id: azure-nsg-no-open-database-port
title: Network security group must not open a database port to the internet
description: >-
  Databases and caches are built to sit behind a firewall, and several ask for no password by
  default. Open to all, they are found by scanners.
fix: Limit the source to the ranges of the database's clients, or to VirtualNetwork.
severity: critical
source: https://learn.microsoft.com/azure/virtual-network/network-security-groups-overview
controls: [CM-7, SC-7]
match:
  types: [Nsg, NsgRule]
params:
  databasePorts: [1433, 1521, 2379, 3306, 5432, 6379, 9042, 9200, 11211, 27017]
variables:
  - name: entryPorts
    expression: portsIn(params.databasePorts, variables.entrySpans)
  - name: rulePorts
    expression: portsIn(params.databasePorts, variables.ruleSpans)
validations:
  - name: entry
    forEach: securityRules[*]
    expression: "!variables.entryOpen || size(variables.entryPorts) == 0"
    messageExpression: >-
      'The whole internet can reach port ' + variables.entryPorts.map(port, string(port)).join(', ')
  - name: rule
    expression: size(variables.rulePorts) == 0 || !variables.ruleOpen
    messageExpression: >-
      'The whole internet can reach port ' + variables.rulePorts.map(port, string(port)).join(', ')
tests:
  - name: from the virtual network
    type: NsgRule
    inputs:
      direction: Inbound
      access: Allow
      protocol: Tcp
      sourceAddressPrefix: VirtualNetwork
      destinationPortRange: "*"
    expect: pass
  - name: a span in a group
    inputs:
      securityRules:
        - direction: Inbound
          access: Allow
          protocol: Tcp
          sourceAddressPrefix: Internet
          destinationPortRanges: ["443", 5400-5500]
    expect: violation
    path: securityRules[0]
    message: port 5432
  - name: two halves, with an API version in the token
    type: azure-native:network/v20230201:SecurityRule
    inputs:
      direction: inbound
      access: allow
      protocol: "*"
      sourceAddressPrefixes: [0.0.0.0/1, 128.0.0.0/1]
      destinationPortRange: "*"
    expect: violation
  - {name: not known yet, inputs: {securityRules: !unknown later}, expect: unknown}
