id: scaleway-k8s-acl-rules-or-isolation
title: ACL must have either rules or noIpAllowed
description: >-
  An ACL lists who may connect, or shuts everyone out. The provider refuses both, and neither.
fix: Keep aclRules, or remove them and set noIpAllowed to true.
severity: medium
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/internal/services/k8s/acl.go
match:
  types: [K8sAcl]
validations:
  - name: one
    expression: isSet(self.?aclRules) != (self.?noIpAllowed.orValue(false) == true)
    message: "An ACL needs exactly one of aclRules and noIpAllowed: true"
tests:
  - {name: rules, inputs: {aclRules: !unknown later}, expect: pass}
  - {name: isolation, inputs: {noIpAllowed: true}, expect: pass}
  - {name: both, inputs: {noIpAllowed: true, aclRules: [{ip: 192.0.2.0/24}]}, expect: violation}
  - {name: neither, inputs: {aclRules: []}, expect: violation, path: aclRules}
  - {name: not known yet, inputs: {noIpAllowed: !unknown later}, expect: unknown}
