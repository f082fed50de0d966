id: cpln-workload-firewall-valid
title: Workload's firewall must hold valid ranges and a known internal mode
description: A mistyped range or mode cannot admit or block what it was meant to.
fix: >-
  Write each range as an address or a CIDR, and set inboundAllowType to none, same-gvc, same-org or
  workload-list.
severity: medium
source: https://github.com/controlplane-com/terraform-provider-cpln/blob/main/docs/resources/workload.md
match:
  types: [Workload]
subjects:
  range:
    Workload:
      - {name: inbound-allow, path: "firewallSpec.external.inboundAllowCidrs[*]"}
      - {name: inbound-blocked, path: "firewallSpec.external.inboundBlockedCidrs[*]"}
      - {name: outbound-allow, path: "firewallSpec.external.outboundAllowCidrs[*]"}
      - {name: outbound-blocked, path: "firewallSpec.external.outboundBlockedCidrs[*]"}
validations:
  - subject: range
    expression: isRange(item)
    message: This is neither an address nor a CIDR
  - name: internal
    forEach: firewallSpec.internal.inboundAllowType
    expression: item in ['', 'none', 'same-gvc', 'same-org', 'workload-list']
    message: inboundAllowType is one of none, same-gvc, same-org and workload-list
tests:
  - name: ranges and addresses
    inputs: {firewallSpec: {external: {inboundAllowCidrs: [192.0.2.1, "2001:db8::/32"]}}}
    expect: pass
  - name: a prefix too long
    inputs: {firewallSpec: {external: {inboundAllowCidrs: [10.0.0.0/33]}}}
    expect: violation
  - name: an octet too high
    inputs: {firewallSpec: {external: {inboundBlockedCidrs: [10.0.0.256]}}}
    expect: violation
  - name: a host name
    inputs: {firewallSpec: {external: {outboundAllowCidrs: [example.com]}}}
    expect: violation
  - name: an empty entry
    inputs: {firewallSpec: {external: {outboundBlockedCidrs: [""]}}}
    expect: violation
  - name: a mistyped mode
    inputs: {firewallSpec: {internal: {inboundAllowType: sameGvc}}}
    expect: violation
  - {name: not known yet, inputs: {firewallSpec: !unknown later}, expect: unknown}
