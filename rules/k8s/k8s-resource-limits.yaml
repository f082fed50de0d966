id: k8s-resource-limits
title: Containers must have CPU and memory limits
description: >-
  One container without limits can starve the others on its node. A limit on the whole Pod counts
  too. Ephemeral containers cannot have limits.
fix: Set resources.limits. To go without CPU limits, take cpu out of the parameter resources.
severity: medium
enforcement: disabled
source: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
controls: [SC-5, SC-6]
hideValues: objects
params:
  resources: [cpu, memory]
variables:
  - name: unlimited
    expression: >-
      params.resources.filter(name, !variables.podSpec.?resources.limits[?name].hasValue() &&
      !item.?resources.limits[?name].hasValue())
validations:
  - name: container
    subject: podSpec
    forEach: containers[*]
    expression: size(variables.unlimited) == 0
    messageExpression: >-
      'The container ' + item.name + ' has no limit on ' + variables.unlimited.join(' or ')
  - name: init-container
    subject: podSpec
    forEach: initContainers[*]
    expression: size(variables.unlimited) == 0
    messageExpression: >-
      'The container ' + item.name + ' has no limit on ' + variables.unlimited.join(' or ')
tests:
  - name: on the container or on the Pod
    inputs:
      spec:
        resources: {limits: {cpu: "1"}}
        containers: [{resources: {limits: {memory: 1Gi}}}]
        ephemeralContainers: [{name: debug}]
    expect: pass
  - name: only requests
    inputs: {spec: {containers: [{name: a, resources: {requests: {cpu: "1", memory: 1Gi}}}]}}
    expect: violation
    message: no limit on cpu or memory
  - {name: an init container, inputs: {spec: {initContainers: [{name: a}]}}, expect: violation}
