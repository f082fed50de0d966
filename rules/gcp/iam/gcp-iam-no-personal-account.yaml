id: gcp-iam-no-personal-account
title: Personal Google accounts must not be granted roles
description: Your organization cannot set such an account's login rules, audit it, or close it.
fix: Grant the role to an account or a group of your own domain.
severity: medium
enforcement: disabled
source: https://cloud.google.com/sdk/gcloud/reference/projects/get-iam-policy
controls: [AC-2, IA-2]
match:
  types: [ProjectIam, FolderIam, OrganizationIam, ServiceAccountIam]
params:
  domains: [gmail.com, googlemail.com]
validations:
  - name: member
    subject: member
    expression: >-
      !isKnown(item) && variables.unknownMembersAreAccounts || !item.startsWith('user:') ||
      !(item.split('@').last().orValue('').lowerAscii() in params.domains)
    messageExpression: item + ' is a personal account'
tests:
  - {name: a company account, inputs: {member: "user:someone@example.com"}, expect: pass}
  - {name: a personal one, inputs: {member: "user:example@GMail.com"}, expect: violation}
  - {name: not known yet, inputs: {member: !unknown later}, expect: unknown}
