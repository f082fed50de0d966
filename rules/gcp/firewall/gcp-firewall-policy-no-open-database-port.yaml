id: gcp-firewall-policy-no-open-database-port
title: Firewall policy must not open a database port to the internet
description: >-
  Several databases and caches ask for no password by default, and a policy applies to whole
  networks or folders. Open to all, these ports are found by scanners.
fix: Limit match.srcIpRanges to the ranges of the database's clients.
severity: critical
source: https://cloud.google.com/vpc/docs/firewall-policies
controls: [CM-7, SC-7]
params:
  databasePorts: [1433, 1521, 2379, 3306, 5432, 6379, 9042, 9200, 11211, 27017]
variables:
  - name: ports
    expression: >-
      params.databasePorts.filter(port,
      variables.traffic.exists(each, each.isTcp && size(portsIn([port], each.ports)) > 0))
validations:
  - name: exposed
    subject: firewallPolicyRule
    expression: "!variables.admitsInternet || size(variables.ports) == 0"
    messageExpression: >-
      'The whole internet can reach port ' + variables.ports.map(port, string(port)).join(', ')
tests:
  - name: a private source
    type: FirewallPolicyRule
    inputs: {action: allow, match: {srcIpRanges: [10.0.0.0/8], layer4Configs: [{ipProtocol: tcp}]}}
    expect: pass
  - name: UDP
    type: FirewallPolicyRule
    inputs: {action: allow, match: {srcIpRanges: [0.0.0.0/0], layer4Configs: [{ipProtocol: udp}]}}
    expect: pass
  - name: PostgreSQL
    type: FirewallPolicyRule
    inputs:
      action: allow
      match: {srcIpRanges: [0.0.0.0/0], layer4Configs: [{ipProtocol: "6", ports: ["5432"]}]}
    expect: violation
    message: port 5432
