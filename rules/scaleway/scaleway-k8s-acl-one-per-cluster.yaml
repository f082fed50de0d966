id: scaleway-k8s-acl-one-per-cluster
title: A cluster must have only one ACL
description: >-
  An ACL resource sets the cluster's whole list. Of two, the one applied last wins, so access
  changes from one deployment to the next.
fix: Merge the entries into one ACL.
severity: high
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/k8s_acl.md
controls: [SC-7]
match:
  types: [K8sAcl]
variables:
  - name: rival
    # An id may or may not start with its region, as in fr-par/ID.
    expression: >-
      indexBy('K8sAcl', acl, isSet(acl.inputs.?clusterId),
      link(acl.inputs.?clusterId.orValue('').split('/').last(),
      dependenciesOf(acl.inputs.?clusterId, 'K8sCluster'))).duplicateOf(resource)
validations:
  - name: only-acl
    forEach: clusterId
    expression: "!variables.rival.hasValue()"
    message: Another ACL is for the same cluster
    messageExpression: "'The ACL ' + variables.rival.value().name + ' is for the same cluster'"
tests:
  - name: two clusters
    inputs: {clusterId: fr-par/1}
    resources: [{type: K8sAcl, inputs: {clusterId: fr-par/2}}]
    expect: pass
  - name: one id, with and without its region
    inputs: {clusterId: fr-par/1}
    resources: [{type: K8sAcl, name: office, inputs: {clusterId: "1"}}]
    expect: violation
    path: clusterId
    message: The ACL office is
  - name: one cluster on a first preview
    inputs: {clusterId: !unknown later}
    propertyDependencies: {clusterId: [main]}
    resources:
      - {type: K8sCluster, name: main}
      - {type: K8sAcl, inputs: {clusterId: !unknown x}, propertyDependencies: {clusterId: [main]}}
    expect: violation
  - name: an id from elsewhere
    inputs: {clusterId: fr-par/1}
    resources: [{type: K8sAcl, name: office, inputs: {clusterId: !unknown later}}]
    expect: unknown
    message: clusterId of office
  - {name: a preview may hide the other, complete: false, inputs: {clusterId: "1"}, expect: unknown}
  - name: nothing hidden can refer to a new cluster
    complete: false
    inputs: {clusterId: !unknown later}
    propertyDependencies: {clusterId: [main]}
    resources: [{type: K8sCluster, name: main}]
    expect: pass
