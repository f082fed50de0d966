id: scaleway-k8s-acl-rule-valid
title: ACL entries must hold either a CIDR or scalewayRanges
description: >-
  An entry admits one range, or Scaleway's own. The provider refuses an ip with no prefix.
fix: Split an entry that has both, and write a single host as ADDRESS/32.
severity: medium
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/k8s_acl.md
match:
  types: [K8sAcl]
validations:
  - name: one-source
    forEach: aclRules[*]
    expression: isSet(item.?ip) != (has(item.scalewayRanges) && item.scalewayRanges == true)
    message: "An entry needs exactly one of ip and scalewayRanges: true"
  - name: cidr
    forEach: aclRules[*].ip
    expression: isRange(item) && item.contains('/') || item == ''
    messageExpression: item + ' is not a CIDR, such as 192.0.2.1/32'
tests:
  - {name: one each, inputs: {aclRules: [{ip: 192.0.2.1/32}, {scalewayRanges: true}]}, expect: pass}
  - {name: both, inputs: {aclRules: [{ip: 192.0.2.0/24, scalewayRanges: true}]}, expect: violation}
  - {name: neither, inputs: {aclRules: [{description: office}]}, expect: violation}
  - name: no prefix
    inputs: {aclRules: [{ip: 192.0.2.1}]}
    expect: violation
    path: "aclRules[0].ip"
  - {name: not known yet, inputs: {aclRules: [{ip: !unknown later}]}, expect: unknown}
