id: scaleway-k8s-acl-no-open-cidr
title: ACL must not allow 0.0.0.0/0
description: >-
  The ACL decides who can reach the cluster's API server. With a range such as 0.0.0.0/0 or ::/0,
  or with several that add up to one, a leaked kubeconfig works from anywhere.
fix: List only the ranges that need the API server, such as your VPN and your CI runners.
severity: critical
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/internal/services/k8s/acl.go
controls: [AC-4, SC-7]
match:
  types: [K8sAcl]
validations:
  - name: open-range
    forEach: aclRules[*].ip
    expression: variables.aclIsClosed || !coversInternet(item)
    messageExpression: "'ACL must not allow ' + item"
  - name: open-together
    expression: variables.aclIsClosed || variables.aclHasOpenRange
    message: Together, these ranges allow the whole internet
tests:
  - name: narrow ranges
    inputs: {aclRules: [{ip: 192.0.2.0/24}, {ip: "2001:db8::/48"}, {scalewayRanges: true}]}
    expect: pass
  - {name: half of the internet, inputs: {aclRules: [{ip: 0.0.0.0/1}]}, expect: pass}
  - {name: all of IPv6, inputs: {aclRules: [{ip: "::/0"}]}, expect: violation, message: "::/0"}
  - name: an open range beside an unknown one
    inputs: {aclRules: [{ip: !unknown later}, {ip: 0.0.0.0/0}]}
    expect: violation
    path: aclRules[1].ip
  - name: two halves
    inputs: {aclRules: [{ip: 0.0.0.0/1}, {ip: !unknown later}, {ip: 128.0.0.0/1}]}
    expect: violation
    path: aclRules
  - name: not known yet
    inputs: {aclRules: [{ip: !unknown later}]}
    expect: unknown
    path: aclRules[0].ip
