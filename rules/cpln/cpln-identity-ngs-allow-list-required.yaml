id: cpln-identity-ngs-allow-list-required
title: Identity must list the NATS subjects that it may use
description: >-
  Where there is no allow list, NATS allows every subject that is not denied. Publishing and
  subscribing each have a list of their own.
fix: Set allows under both pub and sub. To forbid one of them, set its denies to [">"].
severity: high
enforcement: advisory
source: https://docs.nats.io/running-a-nats-service/configuration/securing_nats/authorization
controls: [AC-6]
match:
  types: [Identity]
validations:
  - name: publish
    forEach: ngsAccessPolicy
    # A permission to reply forbids all other publishing, unless it is listed.
    expression: >-
      has(item.resp) || '>' in item.?pub.?denies.orValue([]) || isSet(item.?pub.?allows)
    message: With no pub.allows, the identity may publish to every subject that is not denied
  - name: subscribe
    forEach: ngsAccessPolicy
    expression: "'>' in item.?sub.?denies.orValue([]) || isSet(item.?sub.?allows)"
    message: With no sub.allows, the identity may subscribe to every subject that is not denied
tests:
  - {name: no access to NATS, inputs: {}, expect: pass}
  - name: only publishes
    inputs: {ngsAccessPolicy: {pub: {allows: ["orders.>"]}, sub: {denies: [">"]}}}
    expect: pass
  - name: only replies
    inputs: {ngsAccessPolicy: {resp: {max: 1}, sub: {allows: [orders.new]}}}
    expect: pass
  - name: no list for subscribing
    inputs: {ngsAccessPolicy: {pub: {allows: ["orders.>"]}}}
    expect: violation
    message: may subscribe
  - name: only some subjects denied
    inputs: {ngsAccessPolicy: {pub: {denies: ["admin.>"]}, sub: {allows: ["orders.>"]}}}
    expect: violation
    message: may publish
  - {name: not known yet, inputs: {ngsAccessPolicy: !unknown later}, expect: unknown}
