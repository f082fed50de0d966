id: scaleway-k8s-acl-no-open-cidr
title: ACL must not allow 0.0.0.0/0
description: An open range lets anyone on the internet reach the cluster's API server.
fix: List only the ranges that need the API server.
severity: critical
match:
  types: ["scaleway:kubernetes/acl:Acl"]
validations:
  - name: open-range
    forEach: aclRules[*].ip
    expression: "!isCIDR(item) || cidr(item).prefixLength() > 0"
    messageExpression: "'ACL must not allow ' + item"
tests:
  - {name: open, inputs: {aclRules: [{ip: 0.0.0.0/0}]}, expect: violation}
