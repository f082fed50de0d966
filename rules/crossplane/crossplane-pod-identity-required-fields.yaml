id: crossplane-pod-identity-required-fields
title: Pod identity association must name its cluster and its role
description: >-
  EKS needs both to create an association. The CRD cannot demand them, since each may also come
  from a reference or a selector, so the object is accepted and never becomes ready.
fix: Set clusterName and roleArn, or their Ref or Selector, in forProvider or initProvider.
severity: medium
source: https://docs.aws.amazon.com/eks/latest/APIReference/API_CreatePodIdentityAssociation.html
match:
  types: [Association]
variables:
  - name: creates
    expression: self.?spec.?managementPolicies.orValue(['*']).exists(name, name in ['*', 'Create'])
validations:
  - name: cluster
    expression: >-
      !variables.creates ||
      isSet(self.?spec.?forProvider.?clusterNameSelector) ||
      isSet(self.?spec.?initProvider.?clusterNameSelector) ||
      isSet(self.?spec.?forProvider.?clusterNameRef) ||
      isSet(self.?spec.?initProvider.?clusterNameRef) ||
      isSet(self.?spec.?initProvider.?clusterName) || isSet(self.?spec.?forProvider.?clusterName)
    message: The association needs clusterName, clusterNameRef or clusterNameSelector
  - name: role
    expression: >-
      !variables.creates ||
      isSet(self.?spec.?forProvider.?roleArnSelector) ||
      isSet(self.?spec.?initProvider.?roleArnSelector) ||
      isSet(self.?spec.?forProvider.?roleArnRef) ||
      isSet(self.?spec.?initProvider.?roleArnRef) ||
      isSet(self.?spec.?initProvider.?roleArn) || isSet(self.?spec.?forProvider.?roleArn)
    message: The association needs roleArn, roleArnRef or roleArnSelector
tests:
  - name: a name and a selector
    inputs: {spec: {forProvider: {clusterName: prod}, initProvider: {roleArnSelector: {}}}}
    expect: pass
  - {name: only observed, inputs: {spec: {managementPolicies: [Observe]}}, expect: pass}
  - name: no cluster
    inputs: {spec: {forProvider: {roleArn: !unknown later}}}
    expect: violation
    path: spec.forProvider.clusterName
  - name: no role
    inputs: {spec: {forProvider: {clusterNameRef: {name: prod}}}}
    expect: violation
    path: spec.forProvider.roleArn
  - {name: not known yet, inputs: {spec: {forProvider: !unknown later}}, expect: unknown}
