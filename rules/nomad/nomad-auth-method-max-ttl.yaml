id: nomad-auth-method-max-ttl
title: Auth method's tokens must be short-lived
description: >-
  A token stays valid until it expires, even after its owner loses access at the provider.
fix: Lower maxTokenTtl, or raise the parameter maxTtl.
severity: medium
enforcement: advisory
source: https://github.com/hashicorp/nomad/blob/main/nomad/structs/acl.go
controls: [AC-12]
match:
  types: [AuthMethod]
params: {maxTtl: 12h}
validations:
  - name: ttl
    forEach: maxTokenTtl
    expression: >-
      isDuration(item) && duration(item) <= duration(params.maxTtl) || !variables.ttlWellFormed
    messageExpression: "'Tokens live for ' + item + ', which is longer than ' + params.maxTtl"
tests:
  - {name: at the limit, inputs: {maxTokenTtl: 720m}, expect: pass}
  - {name: over it, inputs: {maxTokenTtl: 12h1s}, expect: violation, message: longer than 12h}
  - {name: a lower limit, params: {maxTtl: 1h}, inputs: {maxTokenTtl: 2h}, expect: violation}
  - {name: not known yet, inputs: {maxTokenTtl: !unknown later}, expect: unknown}
  - {name: more than 64 bits can hold, inputs: {maxTokenTtl: 9999999h}, expect: violation}
  - {name: no duration, inputs: {maxTokenTtl: 30d}, expect: pass}
