id: cpln-identity-gcp-no-basic-role
title: Identity must not hold a basic GCP role
description: Owner, Editor, Admin and Writer allow changes to nearly every service in a project.
fix: Bind predefined or custom roles for the services that the workloads use.
severity: high
enforcement: advisory
source: https://cloud.google.com/iam/docs/roles-overview
controls: [AC-6]
match:
  types: [Identity]
params:
  roles: [roles/owner, roles/editor, roles/admin, roles/writer]
validations:
  - name: role
    forEach: gcpAccessPolicy.bindings[*].roles[*]
    expression: "!(item in params.roles)"
    messageExpression: item + ' allows changes to nearly every service'
tests:
  - name: one service
    inputs: {gcpAccessPolicy: {bindings: [{roles: [roles/pubsub.editor]}]}}
    expect: pass
  - name: editor
    inputs: {gcpAccessPolicy: {bindings: [{roles: [roles/editor]}]}}
    expect: violation
  - name: admin
    inputs: {gcpAccessPolicy: {bindings: [{roles: [roles/admin]}]}}
    expect: violation
  - name: writer
    inputs: {gcpAccessPolicy: {bindings: [{roles: [roles/writer]}]}}
    expect: violation
  - {name: not known yet, inputs: {gcpAccessPolicy: {bindings: !unknown later}}, expect: unknown}
