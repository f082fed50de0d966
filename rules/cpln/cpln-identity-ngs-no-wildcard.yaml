id: cpln-identity-ngs-no-wildcard
title: Identity must not be allowed every NATS subject
description: The subject > matches all others, so the identity could read or forge any message.
fix: Allow the subjects that the workloads use, such as orders.>.
severity: medium
enforcement: advisory
source: https://docs.nats.io/nats-concepts/subjects
controls: [AC-6]
match:
  types: [Identity]
validations:
  - subject: natsPermission
    forEach: allows[*]
    expression: item != '>'
    message: This allows the identity every subject
tests:
  - {name: a subtree, inputs: {ngsAccessPolicy: {pub: {allows: ["orders.>"]}}}, expect: pass}
  - {name: publishes all, inputs: {ngsAccessPolicy: {pub: {allows: [">"]}}}, expect: violation}
  - {name: reads all, inputs: {ngsAccessPolicy: {sub: {allows: [">"]}}}, expect: violation}
  - {name: not known yet, inputs: {ngsAccessPolicy: {sub: !unknown later}}, expect: unknown}
