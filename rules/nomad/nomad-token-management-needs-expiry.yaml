id: nomad-token-management-needs-expiry
title: A management token must expire
description: It can do anything in the cluster, and without a TTL a leaked copy works for good.
fix: Set expirationTtl, or use a client token with the policies that it needs.
severity: high
enforcement: advisory
source: https://github.com/hashicorp/nomad/blob/main/nomad/structs/acl.go
controls: [AC-6(5), IA-5]
match:
  types: [Token]
validations:
  - name: expiry
    expression: >-
      self.?type.orValue('') != 'management' || cel.bind(ttl, self.?expirationTtl.orValue(''),
      ttl != '' && (!isDuration(ttl) || duration(ttl) != duration('0s')))
    message: This management token never expires
tests:
  - {name: an hour, inputs: {type: management, expirationTtl: 1h}, expect: pass}
  - {name: a client token, inputs: {type: client}, expect: pass}
  - {name: no TTL, inputs: {type: management}, expect: violation, path: expirationTtl}
  - {name: a TTL of zero, inputs: {type: management, expirationTtl: 0h0m}, expect: violation}
  - name: not known yet
    inputs: {type: management, expirationTtl: !unknown later}
    expect: unknown
