id: nomad-acl-name-format
title: Nomad ACL names must be letters, digits and hyphens
description: Nomad refuses a name with any other character, or with more than 128 characters.
fix: >-
  Replace underscores and dots with hyphens. Where the name is generated, change the Pulumi
  resource's name too.
severity: low
source: https://github.com/hashicorp/nomad/blob/main/nomad/structs/acl.go
match:
  types: [AuthMethod, Policy, Role]
validations:
  - name: name
    forEach: name
    expression: item == '' || item.matches('^[a-zA-Z0-9-]{1,128}$')
    messageExpression: "'Nomad refuses the name ' + item"
tests:
  - {name: hyphens, inputs: {name: Read-Only-2}, expect: pass}
  - {name: an underscore, type: Policy, inputs: {name: read_only}, expect: violation, path: name}
  - {name: not known yet, inputs: {name: !unknown later}, expect: unknown}
