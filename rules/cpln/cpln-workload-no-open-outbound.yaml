id: cpln-workload-no-open-outbound
title: Workload must not reach the whole internet on every port
description: A workload that is taken over can then send data anywhere, and fetch any tool.
fix: List the hosts or ranges that it calls, or at least set outboundAllowPorts.
severity: medium
enforcement: advisory
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/workload.md
controls: [SC-7(5)]
match:
  types: [Workload]
variables:
  - name: closed
    expression: >-
      !coversInternet(self.?firewallSpec.?external.?outboundAllowCidrs) ||
      isSet(self.?firewallSpec.?external.?outboundAllowPorts)
validations:
  - name: open-range
    forEach: firewallSpec.external.outboundAllowCidrs[*]
    expression: isSet(self.?firewallSpec.?external.?outboundAllowPorts) || !coversInternet(item)
    messageExpression: "'Workload must not reach ' + item + ' on every port'"
  - name: open-together
    expression: >-
      variables.closed ||
      self.?firewallSpec.?external.?outboundAllowCidrs.orValue([])
      .exists(r, isKnown(r) && coversInternet(r))
    message: Together, these ranges allow the whole internet on every port
tests:
  - name: one port
    inputs:
      firewallSpec:
        external:
          outboundAllowCidrs: [0.0.0.0/0]
          outboundAllowPorts: [{protocol: https, number: 443}]
    expect: pass
  - name: every port
    inputs: {firewallSpec: {external: {outboundAllowCidrs: [0.0.0.0/0]}}}
    expect: violation
  - name: two halves
    inputs: {firewallSpec: {external: {outboundAllowCidrs: [0.0.0.0/1, 128.0.0.0/1]}}}
    expect: violation
    path: firewallSpec.external.outboundAllowCidrs
  - name: not known yet
    inputs: {firewallSpec: {external: {outboundAllowCidrs: [!unknown later]}}}
    expect: unknown
