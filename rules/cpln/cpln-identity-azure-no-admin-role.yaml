id: cpln-identity-azure-no-admin-role
title: Identity must not hold an Azure administrator role
description: >-
  A role that can assign roles lets a workload grant itself anything. Contributor on a whole
  subscription lets it change or delete every resource there.
fix: Assign a role for the service in use, or limit Contributor's scope to one resource group.
severity: high
enforcement: advisory
source: https://learn.microsoft.com/azure/role-based-access-control/built-in-roles
controls: [AC-6]
match:
  types: [Identity]
validations:
  - name: assigns-roles
    forEach: azureAccessPolicy.roleAssignments[*].roles[*]
    expression: >-
      !(item.lowerAscii() in
      ['owner', 'user access administrator', 'role based access control administrator'])
    messageExpression: item + ' can grant any other role'
  - name: contributor
    forEach: azureAccessPolicy.roleAssignments[*]
    expression: >-
      item.?roles.orValue([]).all(role, role.lowerAscii() != 'contributor') ||
      item.?scope.orValue('').lowerAscii().contains('/resourcegroups/')
    message: Contributor must be limited to a resource group
tests:
  - name: contributor to one group
    inputs:
      azureAccessPolicy:
        roleAssignments: [{roles: [Contributor], scope: /subscriptions/1/resourceGroups/shop}]
    expect: pass
  - name: owner
    inputs: {azureAccessPolicy: {roleAssignments: [{roles: [OWNER]}]}}
    expect: violation
  - name: contributor to everything
    inputs: {azureAccessPolicy: {roleAssignments: [{roles: [Contributor]}]}}
    expect: violation
  - name: a scope not known yet
    inputs: {azureAccessPolicy: {roleAssignments: [{roles: [Contributor], scope: !unknown later}]}}
    expect: unknown
