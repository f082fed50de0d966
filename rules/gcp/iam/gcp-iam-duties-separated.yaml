id: gcp-iam-duties-separated
title: One person must not both administer and use service accounts or keys
description: >-
  With both roles in a project, a user can create an account or a key, give it rights and use it,
  with nobody else involved. A role or a member that is not known yet is left out.
fix: Give the two roles to different people.
severity: medium
enforcement: disabled
source: https://cloud.google.com/kms/docs/separation-of-duties
controls: [AC-5]
match:
  types: [ProjectIam]
variables:
  - name: opposite
    expression: >-
      isKnown(item.?role) ? {
      'roles/iam.serviceAccountAdmin': ['roles/iam.serviceAccountUser'],
      'roles/iam.serviceAccountUser': ['roles/iam.serviceAccountAdmin'],
      'roles/cloudkms.admin': ['roles/cloudkms.cryptoKeyEncrypterDecrypter',
      'roles/cloudkms.cryptoKeyEncrypter', 'roles/cloudkms.cryptoKeyDecrypter'],
      'roles/cloudkms.cryptoKeyEncrypterDecrypter': ['roles/cloudkms.admin'],
      'roles/cloudkms.cryptoKeyEncrypter': ['roles/cloudkms.admin'],
      'roles/cloudkms.cryptoKeyDecrypter': ['roles/cloudkms.admin']
      }[?string(item.?role.orValue(''))].orValue([]) : []
  - name: grants
    expression: |-
      indexByEach('ProjectIam', other, isKnown(other.inputs.?policyData),
        (has(other.inputs.policyData)
          ? optionalJson(other.inputs.policyData).?bindings.orValue([]) : [other.inputs])
        .filter(binding, isKnown(binding.?role) && isKnown(size(binding.?members.orValue([]))))
        .map(binding,
          (has(binding.member) ? [binding.member] : binding.?members.orValue([]))
          .map(member, isKnown(member), [binding.?role, member, link(
            other.inputs.?project.orValue(''), dependenciesOf(other.inputs.?project, 'Project'))]))
        .flatten())
  - name: project
    expression: link(string(self.?project.orValue('')), dependenciesOf(self.?project, 'Project'))
  - name: ownBindings
    # These are of one project even while it is not known which.
    expression: optionalJson(self.?policyData).?bindings.orValue([])
  - name: usersWithBoth
    expression: >-
      variables.members.filter(member, isKnown(member) && member.startsWith('user:') &&
      variables.opposite.exists(role,
      variables.grants.has([role, string(member), variables.project]) ||
      variables.ownBindings.exists(own,
      own.?role.orValue('') == role && member in own.?members.orValue([]))))
validations:
  - name: separated
    subject: binding
    expression: >-
      size(variables.opposite) == 0 || !isKnown(size(item.?members.orValue([]))) ||
      size(variables.usersWithBoth) == 0
    messageExpression: >-
      variables.usersWithBoth.join(', ') + ' has ' + item.role + ' and also ' +
      variables.opposite.join(' or ')
tests:
  - name: two projects
    inputs: {project: shop, role: roles/cloudkms.admin, member: "user:a@example.com"}
    resources:
      - type: ProjectIam
        inputs:
          project: blog
          role: roles/cloudkms.cryptoKeyDecrypter
          member: "user:a@example.com"
    expect: pass
  - name: one project
    inputs: {project: shop, role: roles/iam.serviceAccountUser, member: "user:a@example.com"}
    resources:
      - type: gcp:projects/iAMBinding:IAMBinding
        inputs:
          project: shop
          role: roles/iam.serviceAccountAdmin
          members: ["user:a@example.com"]
    expect: violation
  - name: one new project
    inputs: {project: !unknown x, role: roles/cloudkms.admin, member: "user:a@example.com"}
    propertyDependencies: {project: [shop]}
    resources:
      - {type: Project, name: shop}
      - type: ProjectIam
        inputs:
          project: !unknown x
          role: roles/cloudkms.cryptoKeyEncrypter
          member: user:a@example.com
        propertyDependencies: {project: [shop]}
    expect: violation
  - name: one policy
    type: gcp:projects/iAMPolicy:IAMPolicy
    inputs:
      project: !unknown later
      policyData: >-
        {"bindings": [{"role": "roles/iam.serviceAccountAdmin", "members": ["user:a@example.com"]},
        {"role": "roles/iam.serviceAccountUser", "members": ["user:a@example.com"]}]}
    expect: violation
  - name: a member that is not known yet
    inputs: {project: shop, role: roles/cloudkms.admin, member: "user:a@example.com"}
    resources:
      - type: ProjectIam
        inputs: {project: shop, role: roles/cloudkms.cryptoKeyDecrypter, member: !unknown later}
    expect: pass
  - name: a policy that is not known yet
    type: gcp:projects/iAMPolicy:IAMPolicy
    inputs: {project: shop, policyData: !unknown later}
    expect: pass
