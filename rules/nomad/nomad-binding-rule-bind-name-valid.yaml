id: nomad-binding-rule-bind-name-valid
title: Binding rule's bindName must fit its bindType
description: Nomad needs the name of the role or policy to bind, and refuses one for management.
fix: Set bindType to role or policy with a bindName, or to management with none.
severity: medium
source: https://github.com/hashicorp/nomad/blob/main/nomad/structs/acl.go
match:
  types: [BindingRule]
validations:
  - name: type
    expression: self.?bindType.orValue('') in ['role', 'policy', 'management']
    message: bindType must be role, policy or management
  - name: name-needed
    expression: "!(self.?bindType.orValue('') in ['role', 'policy']) || hasText(self.?bindName)"
    message: Binding a role or a policy needs its name in bindName
  - name: name-refused
    expression: self.?bindType.orValue('') != 'management' || !hasText(self.?bindName)
    message: A management binding takes no bindName
tests:
  - {name: a role, inputs: {bindType: role, bindName: !unknown later}, expect: pass}
  - name: another type
    inputs: {bindType: group, bindName: ops}
    expect: violation
    path: bindType
  - {name: no name, inputs: {bindType: policy}, expect: violation, path: bindName}
  - {name: a needless name, inputs: {bindType: management, bindName: ops}, expect: violation}
  - {name: not known yet, inputs: {bindType: !unknown later}, expect: unknown}
