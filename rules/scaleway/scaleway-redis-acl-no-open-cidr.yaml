id: scaleway-redis-acl-no-open-cidr
title: Redis ACL must not allow 0.0.0.0/0
description: With an open range, anyone can try passwords against the cluster as fast as it answers.
fix: List the ranges of the cluster's clients, or attach it to a private network.
severity: critical
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/redis_cluster.md
controls: [AC-4, SC-7]
match:
  types: [Redis]
variables:
  - name: closed
    expression: "!has(self.acls) || !coversInternet(self.acls.map(rule, rule.?ip))"
validations:
  - name: open-range
    forEach: acls[*].ip
    expression: variables.closed || !coversInternet(item)
    messageExpression: "'Redis ACL must not allow ' + item"
  - name: open-together
    expression: >-
      variables.closed ||
      self.?acls.orValue([]).exists(rule, isKnown(rule.?ip) && coversInternet(rule.?ip))
    message: Together, these ranges allow the whole internet
tests:
  - {name: narrow, inputs: {acls: [{ip: 192.0.2.0/24}]}, expect: pass}
  - {name: open, inputs: {acls: [{ip: 0.0.0.0/0}]}, expect: violation, path: "acls[0].ip"}
  - name: two halves
    inputs: {acls: [{ip: 0.0.0.0/1}, {ip: 128.0.0.0/1}]}
    expect: violation
    path: acls
  - {name: not known yet, inputs: {acls: !unknown later}, expect: unknown}
