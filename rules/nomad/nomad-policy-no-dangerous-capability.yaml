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
  - name: granted
    expression: >-
      variables.granting.map(block, block.name() in ['namespace', 'operator'],
      block.members('capabilities').filter(name, name in params.capabilities)).flatten()
validations:
  - name: capability
    forEach: rulesHcl
    expression: size(variables.granted) == 0
    messageExpression: "'The policy grants ' + variables.granted.distinct().join(', ')"
tests:
  - {name: harmless, inputs: {rulesHcl: 'namespace "a" { capabilities = ["read-job"] }'}, expect: pass}
  - name: denied
    inputs: {rulesHcl: 'namespace "a" { capabilities = ["alloc-node-exec", "deny"] }'}
    expect: pass
  - name: commands on the host
    inputs: {rulesHcl: 'namespace "a" { capabilities = ["alloc-node-exec"] }'}
    expect: violation
    message: grants alloc-node-exec
  - {name: JSON, inputs: {rulesHcl: '{"operator": {"capabilities": ["snapshot-save"]}}'}, expect: violation}
  - {name: not known yet, inputs: {rulesHcl: !unknown later}, expect: unknown}
