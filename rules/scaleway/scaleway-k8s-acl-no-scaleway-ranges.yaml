id: scaleway-k8s-acl-no-scaleway-ranges
title: ACL must not allow all of Scaleway's ranges
description: >-
  Anyone can rent a machine in these ranges. Clusters often need them for their own nodes, so this
  rule is off by default.
fix: Remove the entry, and list the addresses of your nodes or of their gateway.
severity: low
enforcement: disabled
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/internal/services/k8s/acl.go
controls: [SC-7]
match:
  types: [K8sAcl]
validations:
  - name: scaleway-ranges
    forEach: aclRules[*].scalewayRanges
    expression: item != true
    message: This entry admits the machines of every Scaleway customer
tests:
  - name: switched off
    inputs: {aclRules: [{ip: 192.0.2.0/24, scalewayRanges: false}]}
    expect: pass
  - {name: switched on, inputs: {aclRules: [{scalewayRanges: true}]}, expect: violation}
  - {name: not known yet, inputs: {aclRules: [{scalewayRanges: !unknown later}]}, expect: unknown}
