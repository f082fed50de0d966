id: nomad-policy-no-wildcard-write
title: Policy must not grant write access to every namespace or host volume
description: >-
  The label * covers those made later too. Whoever can run a job in a namespace can read its
  secrets, and whoever can write to a host volume can change other jobs' data.
fix: Name the namespaces or volumes, or use a prefix such as team-*.
severity: high
enforcement: advisory
source: https://github.com/hashicorp/nomad/blob/main/acl/policy.go
controls: [AC-6]
match:
  types: [Policy]
variables:
  - name: writers
    expression: >-
      variables.blocks.filter(block,
      block.label() == '*' && block.name() in ['namespace', 'host_volume'] &&
      (block.attribute('policy').orValue('') == 'write' || block.members('capabilities')
      .exists(name, name in ['submit-job', 'register-job', 'alloc-exec', 'mount-readwrite'])) &&
      block.attribute('policy').orValue('') != 'deny' && !('deny' in block.members('capabilities')))
validations:
  - name: wildcard
    forEach: rulesHcl
    expression: size(variables.writers) == 0
    messageExpression: "'The policy grants write access to every ' + variables.writers[0].name()"
tests:
  - {name: reads all, inputs: {rulesHcl: 'namespace "*" { policy = "read" }'}, expect: pass}
  - {name: a prefix, inputs: {rulesHcl: 'namespace "team-*" { policy = "write" }'}, expect: pass}
  - {name: writes all, inputs: {rulesHcl: 'namespace "*" { policy = "write" }'}, expect: violation}
  - name: mounts all
    inputs: {rulesHcl: 'host_volume "*" { capabilities = ["mount-readwrite"] }'}
    expect: violation
    message: every host_volume
  - {name: not known yet, inputs: {rulesHcl: !unknown later}, expect: unknown}
