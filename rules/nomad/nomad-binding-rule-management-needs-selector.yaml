id: nomad-binding-rule-management-needs-selector
title: A management binding must have a selector
description: >-
  A rule with no selector matches every login, so everyone gets full control of the cluster.
fix: Add a selector that picks the administrators, such as "admins" in list.groups.
severity: critical
source: https://github.com/hashicorp/nomad/blob/main/lib/auth/binder.go
controls: [AC-6(5)]
match:
  types: [BindingRule]
validations:
  - name: selector
    expression: self.?bindType.orValue('') != 'management' || hasText(self.?selector)
    message: Without a selector, every login gets a management token
tests:
  - {name: selected, inputs: {bindType: management, selector: admins in list.groups}, expect: pass}
  - name: everyone
    inputs: {bindType: management, selector: ""}
    expect: violation
    path: selector
  - {name: not known yet, inputs: {bindType: !unknown later}, expect: unknown}
