id: azure-nsg-no-open-admin-port
title: Network security group must not open an admin port to the internet
description: >-
  SSH, Telnet, RDP, WinRM and the Docker API give control of a machine. Open to all, they are found
  by scanners, and one weak credential is enough.
fix: Limit the source to the ranges of your VPN or bastion, or to VirtualNetwork.
severity: critical
source: https://learn.microsoft.com/azure/virtual-network/network-security-groups-overview
controls: [AC-17, SC-7]
params:
  adminPorts: [22, 23, 2375, 2376, 3389, 5985, 5986]
variables:
  - name: ports
    expression: portsIn(params.adminPorts, variables.portSpans)
  - name: denied
    expression: >-
      variables.ports.map(port, variables.denies.exists(deny,
      deny.overrules && port in portsIn([port], deny.portSpans)))
validations:
  - subject: securityRule
    expression: size(variables.ports) == 0 || !variables.allowsInternet
    unless: variables.denied.all(each, each)
    messageExpression: >-
      'The whole internet can reach port ' +
      variables.ports.transformList(at, port, !variables.denied[at], string(port)).join(', ')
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
  - name: a deny that comes too late
    inputs:
      securityRules:
        - priority: 200
          direction: Inbound
          access: Allow
          protocol: Tcp
          sourceAddressPrefix: "*"
          destinationPortRange: "22"
        - priority: 300
          direction: Inbound
          access: Deny
          protocol: "*"
          sourceAddressPrefix: Internet
          destinationAddressPrefix: "*"
          destinationPortRange: 20-25
    expect: violation
