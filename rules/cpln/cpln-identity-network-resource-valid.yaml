id: cpln-identity-network-resource-valid
title: Identity's network resources must have one target and valid ports
description: The provider refuses a network resource unless it has one kind of target, and ports.
fix: Give each entry either an fqdn or 1 to 5 ips, and 1 to 10 ports from 0 to 65535.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/internal/provider/resource_identity.go
match:
  types: [Identity]
validations:
  - name: target
    forEach: networkResources[*]
    expression: isSet(item.?fqdn) != isSet(item.?ips)
    message: A network resource needs exactly one of fqdn and ips
  - name: ip-count
    forEach: networkResources[*].ips
    expression: size(item) <= 5
    message: A network resource takes at most 5 ips
  - name: port-count
    forEach: networkResources[*]
    expression: isSet(item.?ports) && size(item.?ports.orValue([])) <= 10
    message: A network resource needs 1 to 10 ports
  - name: port
    forEach: networkResources[*].ports[*]
    expression: item >= 0 && item <= 65535
    message: A port must be from 0 to 65535
tests:
  - {name: a host, inputs: {networkResources: [{fqdn: db.example, ports: [5432]}]}, expect: pass}
  - {name: no target, inputs: {networkResources: [{ports: [5432]}]}, expect: violation}
  - name: six addresses
    inputs:
      networkResources:
        - {ips: [10.0.0.1, 10.0.0.2, 10.0.0.3, 10.0.0.4, 10.0.0.5, 10.0.0.6], ports: [80]}
    expect: violation
  - {name: no ports, inputs: {networkResources: [{fqdn: db.example}]}, expect: violation}
  - name: a port too high
    inputs: {networkResources: [{fqdn: db.example, ports: [!unknown later, 65536]}]}
    expect: violation
    path: networkResources[0].ports[1]
  - name: not known yet
    inputs: {networkResources: [{fqdn: db.example, ports: !unknown later}]}
    expect: unknown
