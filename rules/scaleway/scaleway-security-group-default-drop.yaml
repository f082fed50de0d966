id: scaleway-security-group-default-drop
title: Security group must drop inbound traffic by default
description: Unless told otherwise, a security group accepts whatever none of its entries mentions.
fix: Set inboundDefaultPolicy to drop, and add an entry for each port in use.
severity: medium
enforcement: advisory
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/instance_security_group.md
controls: [SC-7(5)]
match:
  types: [SecurityGroup]
validations:
  - name: drop
    expression: self.?inboundDefaultPolicy.orValue('accept') == 'drop'
    message: Inbound traffic that no entry matches is accepted
tests:
  - {name: drop, inputs: {inboundDefaultPolicy: drop}, expect: pass}
  - {name: the default, inputs: {}, expect: violation, path: inboundDefaultPolicy}
  - {name: not known yet, inputs: {inboundDefaultPolicy: !unknown later}, expect: unknown}
