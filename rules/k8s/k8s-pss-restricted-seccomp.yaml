id: k8s-pss-restricted-seccomp
title: Containers must have a seccomp profile
description: >-
  Unless the kubelet is set otherwise, a container with no profile may make every system call.
  Windows Pods are exempt.
fix: >-
  Set securityContext.seccompProfile.type to RuntimeDefault or Localhost, on the Pod or on each
  container.
severity: medium
enforcement: disabled
source: https://kubernetes.io/docs/concepts/security/pod-security-standards/#restricted
controls: [CM-7, SC-39]
hideValues: objects
validations:
  - name: unconfined
    subject: securityContext
    forEach: seccompProfile
    expression: item.?type.orValue('') in ['RuntimeDefault', 'Localhost']
    unless: variables.onWindows
  - name: missing
    subject: container
    expression: has(item.?securityContext.seccompProfile)
    unless: variables.onWindows || has(variables.podSpec.?securityContext.seccompProfile)
    messageExpression: "'The container ' + item.name + ' has no seccomp profile'"
tests:
  - name: set by the Pod
    inputs:
      spec: {securityContext: {seccompProfile: {type: RuntimeDefault}}, containers: [{name: a}]}
    expect: pass
  - {name: by default, inputs: {spec: {containers: [{name: a}]}}, expect: violation}
  - name: unconfined
    inputs: {spec: {containers: [{securityContext: {seccompProfile: {type: Unconfined}}}]}}
    expect: violation
