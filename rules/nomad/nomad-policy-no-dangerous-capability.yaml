id: nomad-policy-no-dangerous-capability
title: Policy must not grant a capability that escapes its scope
description: >-
  These capabilities reach past a namespace: they run commands on the host, load privileged
  plugins, override Sentinel, copy the cluster's state, or destroy its keys.
fix: Remove the capability, or move it to a policy that only administrators hold and waive that one.
severity: high
enforcement: advisory
source: https://github.com/hashicorp/nomad/blob/main/acl/policy.go
controls: [AC-6]
match:
  types: [Policy]
params:
  capabilities:
    [alloc-node-exec, csi-register-plugin, sentinel-override, snapshot-save, keyring-delete]
variables:
  - name: granting
    expression: >-
      variables.blocks.filter(block, block.name() in ['namespace', 'operator'] &&
      block.members('capabilities').exists(name, name in params.capabilities) &&
      block.attribute('policy').orValue('') != 'deny' && !('deny' in block.members('capabilities')))
validations:
  - name: capability
    forEach: rulesHcl
    expression: size(variables.granting) == 0
    messageExpression: >-
      'The policy grants ' + params.capabilities.filter(name,
      variables.granting.exists(block, name in block.members('capabilities'))).join(', ')
tests:
  - name: harmless
    inputs: {rulesHcl: 'namespace "a" { capabilities = ["read-job"] }'}
    expect: pass
  - name: denied
    inputs: {rulesHcl: 'namespace "a" { capabilities = ["alloc-node-exec", "deny"] }'}
    expect: pass
  - name: commands on the host
    inputs: {rulesHcl: 'namespace "a" { capabilities = ["alloc-node-exec"] }'}
    expect: violation
    message: grants alloc-node-exec
  - name: JSON
    inputs: {rulesHcl: '{"operator": {"capabilities": ["snapshot-save"]}}'}
    expect: violation
  - {name: not known yet, inputs: {rulesHcl: !unknown later}, expect: unknown}
