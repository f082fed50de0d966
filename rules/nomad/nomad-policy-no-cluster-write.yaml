id: nomad-policy-no-cluster-write
title: Policy must not grant write access to the cluster itself
description: With it, a token can drain nodes, remove servers or change the scheduler's settings.
fix: Use read, and keep write for a policy that only operators hold.
severity: medium
enforcement: advisory
source: https://github.com/hashicorp/nomad/blob/main/acl/policy.go
controls: [AC-6]
match:
  types: [Policy]
variables:
  - name: writers
    expression: >-
      variables.blocks.map(block, block.name() in ['operator', 'agent', 'node'] &&
      block.attribute('policy').orValue('') == 'write' &&
      !('deny' in block.members('capabilities')), block.name())
validations:
  - name: cluster
    forEach: rulesHcl
    expression: size(variables.writers) == 0
    messageExpression: "'The policy grants write access to ' + variables.writers.join(', ')"
tests:
  - {name: read, inputs: {rulesHcl: 'node { policy = "read" }'}, expect: pass}
  - name: write
    inputs: {rulesHcl: 'node { policy = "write" }'}
    expect: violation
    message: to node
  - {name: in capitals, inputs: {rulesHcl: 'agent { Policy = "write" }'}, expect: violation}
  - {name: not known yet, inputs: {rulesHcl: !unknown later}, expect: unknown}
  - {name: a stray label, inputs: {rulesHcl: 'node "*" { policy = "write" }'}, expect: violation}
