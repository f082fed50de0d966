id: aws-eks-pod-identity-role-trusts-pods
title: Role of a Pod Identity association must trust EKS pods
description: >-
  EKS assumes the role and tags the session. If the trust policy forbids either, the pods get no
  credentials.
fix: >-
  In the role's assumeRolePolicy, allow sts:AssumeRole and sts:TagSession to pods.eks.amazonaws.com.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/eks/latest/userguide/pod-id-role.html
match:
  types: ["aws:eks/podIdentityAssociation:PodIdentityAssociation"]
variables:
  - name: roles
    expression: dependenciesOf(self.?roleArn, 'Role')
  - name: trust
    expression: statements(variables.roles[0].inputs.?assumeRolePolicy)
  - name: forPods
    expression: >-
      variables.trust.filter(s,
        s.?Effect.orValue('') == 'Allow' &&
        'pods.eks.amazonaws.com' in s.?Principal.Service.orValue([]))
  - name: trustsPods
    expression: >-
      variables.forPods.exists(s, s.covers('sts:AssumeRole')) &&
      (self.?disableSessionTags.orValue(false) ||
       variables.forPods.exists(s, s.covers('sts:TagSession')))
validations:
  # A role outside the stack cannot be read. It passes once its ARN is known.
  - name: trust
    forEach: roleArn
    expression: >-
      size(variables.roles) == 1
      ? !optionalJson(variables.roles[0].inputs.?assumeRolePolicy).hasValue() ||
        variables.trustsPods
      : isKnown(item) || item.startsWith('arn:')
tests:
  - name: both actions
    inputs: {roleArn: !unknown later}
    propertyDependencies: {roleArn: [app]}
    resources:
      - type: Role
        name: app
        inputs:
          assumeRolePolicy:
            Statement:
              Effect: Allow
              Principal: {Service: pods.eks.amazonaws.com}
              Action: ["sts:AssumeRole", "sts:TagSession"]
    expect: pass
  - name: no session tags
    inputs: {roleArn: !unknown later}
    propertyDependencies: {roleArn: [app]}
    resources:
      - type: Role
        name: app
        inputs:
          assumeRolePolicy:
            Statement:
              Effect: Allow
              Principal: {Service: pods.eks.amazonaws.com}
              Action: "sts:AssumeRole"
    expect: violation
  - name: a role from elsewhere
    inputs: {roleArn: "arn:aws:iam::111122223333:role/app"}
    expect: pass
  - {name: a role that is not known yet, inputs: {roleArn: !unknown later}, expect: unknown}
