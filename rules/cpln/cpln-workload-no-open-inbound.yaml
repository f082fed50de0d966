id: cpln-workload-no-open-inbound
title: Workload must not accept traffic from the whole internet
description: >-
  Public sites need an open range, so this rule is off by default. Switch it on for stacks of
  internal services, where one is a mistake.
fix: List the ranges of the workload's clients in inboundAllowCidrs.
severity: high
enforcement: disabled
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/workload.md
controls: [SC-7]
match:
  types: [Workload]
variables:
  - name: ranges
    expression: self.?firewallSpec.?external.?inboundAllowCidrs.orValue([])
  - name: closed
    expression: "!coversInternet(variables.ranges)"
validations:
  - name: open-range
    forEach: firewallSpec.external.inboundAllowCidrs[*]
    expression: "!coversInternet(item)"
    messageExpression: "'Workload must not accept traffic from ' + item"
  - name: open-together
    expression: variables.closed || variables.ranges.exists(r, isKnown(r) && coversInternet(r))
    message: Together, these ranges allow the whole internet
tests:
  - {name: no firewall, inputs: {}, expect: pass}
  - name: open
    inputs: {firewallSpec: {external: {inboundAllowCidrs: [0.0.0.0/0]}}}
    expect: violation
    path: firewallSpec.external.inboundAllowCidrs[0]
  - name: two halves
    inputs: {firewallSpec: {external: {inboundAllowCidrs: [0.0.0.0/1, 128.0.0.0/1]}}}
    expect: violation
    path: firewallSpec.external.inboundAllowCidrs
  - {name: not known yet, inputs: {firewallSpec: {external: !unknown later}}, expect: unknown}
