id: azure-nsg-no-open-admin-port
title: Network security group must not open an admin port to the internet
description: >-
  SSH, Telnet, RDP, WinRM and the Docker API give control of a machine. Open to all, they are found
  by scanners, and one weak credential is enough.
fix: Limit the source to the ranges of your VPN or bastion, or to VirtualNetwork.
severity: critical
source: https://learn.microsoft.com/azure/virtual-network/network-security-groups-overview
controls: [AC-17, SC-7]
match:
  types: [Nsg, NsgRule]
params:
  adminPorts: [22, 23, 2375, 2376, 3389, 5985, 5986]
variables:
  - name: entryPorts
    expression: portsIn(params.adminPorts, variables.entrySpans)
  - name: rulePorts
    expression: portsIn(params.adminPorts, variables.ruleSpans)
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
          destinationPortRanges: ["443", 20-25]
    expect: violation
    path: securityRules[0]
    message: port 22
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
  - {name: another module, type: "azure-native:networkcloud:SecurityRule", expect: unmatched}
