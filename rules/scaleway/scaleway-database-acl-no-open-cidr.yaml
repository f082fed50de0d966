id: scaleway-database-acl-no-open-cidr
title: Database ACL must not allow 0.0.0.0/0
description: With an open range, only a password stands between the internet and the data.
fix: List the ranges of the database's clients, or reach it over a private network.
severity: critical
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/rdb_acl.md
controls: [AC-4, SC-7]
match:
  types: [DatabaseAcl]
validations:
  - name: open-range
    forEach: aclRules[*].ip
    expression: variables.aclIsClosed || !coversInternet(item)
    messageExpression: "'Database ACL must not allow ' + item"
  - name: open-together
    expression: variables.aclIsClosed || variables.aclHasOpenRange
    message: Together, these ranges allow the whole internet
tests:
  - {name: narrow, inputs: {aclRules: [{ip: 192.0.2.0/24}]}, expect: pass}
  - {name: open, inputs: {aclRules: [{ip: 0.0.0.0/0}]}, expect: violation, path: "aclRules[0].ip"}
  - name: two halves
    inputs: {aclRules: [{ip: 0.0.0.0/1}, {ip: 128.0.0.0/1}]}
    expect: violation
    path: aclRules
  - {name: not known yet, inputs: {aclRules: [{ip: !unknown later}]}, expect: unknown}
