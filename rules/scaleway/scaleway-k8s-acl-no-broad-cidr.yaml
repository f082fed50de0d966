id: scaleway-k8s-acl-no-broad-cidr
title: ACL must not allow a broad public range
description: >-
  A public range of more than 65,536 addresses nearly always takes in other people's machines.
  Private ranges are exempt.
fix: List the addresses of your own networks, or lower minPrefixV4 or minPrefixV6.
severity: medium
enforcement: advisory
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/internal/services/k8s/acl.go
controls: [SC-7]
match:
  types: [K8sAcl]
params: {minPrefixV4: 16, minPrefixV6: 32}
validations:
  - name: broad-range
    forEach: aclRules[*].ip
    expression: "!isBroadRange(item, params.minPrefixV4, params.minPrefixV6)"
    messageExpression: item + ' is a broad public range'
tests:
  - name: narrow or private
    inputs: {aclRules: [{ip: 198.18.0.0/16}, {ip: 10.0.0.0/8}]}
    expect: pass
  - {name: a public /15, inputs: {aclRules: [{ip: 198.18.0.0/15}]}, expect: violation}
  - {name: wider than a private range, inputs: {aclRules: [{ip: 10.0.0.0/7}]}, expect: violation}
  - name: a stricter limit
    params: {minPrefixV6: 48}
    inputs: {aclRules: [{ip: "2001:db8::/32"}]}
    expect: violation
  - {name: not known yet, inputs: {aclRules: !unknown later}, expect: unknown}
