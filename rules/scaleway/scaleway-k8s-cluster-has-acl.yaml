id: scaleway-k8s-cluster-has-acl
title: A cluster must have an ACL
description: A new cluster's API server admits 0.0.0.0/0 until an ACL replaces that entry.
fix: Add a kubernetes.Acl whose clusterId is the cluster's id.
severity: high
enforcement: advisory
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/k8s_acl.md
controls: [SC-7]
match:
  types: [K8sCluster]
variables:
  - name: aclsByCluster
    expression: indexByEach('K8sAcl', acl, dependenciesOf(acl.inputs.?clusterId, 'K8sCluster'))
  - name: aclsById
    # An unknown id that comes from a cluster is that cluster's, and so no other's.
    expression: >-
      indexBy('K8sAcl', acl, isKnown(acl.inputs.?clusterId) ||
      size(dependenciesOf(acl.inputs.?clusterId, 'K8sCluster')) == 0,
      acl.inputs.?clusterId.orValue('').split('/').last())
validations:
  - name: covered
    expression: >-
      variables.aclsByCluster.has(resource) ||
      variables.aclsById.has(resource.?providerId.optFlatMap(id, id.split('/').last()))
    message: No ACL covers the cluster, so its API server admits any address
tests:
  - {name: no ACL, inputs: {}, expect: violation}
  - name: an ACL that depends on it
    resourceName: main
    resources:
      - {type: K8sAcl, inputs: {clusterId: !unknown x}, propertyDependencies: {clusterId: [main]}}
    expect: pass
  - name: an ACL that holds its id
    id: fr-par/1
    resources: [{type: K8sAcl, inputs: {clusterId: "1"}}]
    expect: pass
  - name: another cluster's ACL
    resources:
      - {type: K8sCluster, name: other}
      - {type: K8sAcl, inputs: {clusterId: !unknown x}, propertyDependencies: {clusterId: [other]}}
    expect: violation
  - name: an id from elsewhere
    resources: [{type: K8sAcl, inputs: {clusterId: !unknown later}}]
    expect: unknown
  - {name: a preview may hide the ACL, complete: false, expect: unknown}
