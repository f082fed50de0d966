id: k8s-pss-restricted-run-as-non-root
title: Containers must be required to run as a non-root user
description: >-
  Without runAsNonRoot, the image decides, and most images run as root. From Kubernetes 1.35 the
  restricted level exempts a Pod with hostUsers false; set allowInUserNamespace for that.
fix: Set securityContext.runAsNonRoot to true on the Pod or on each container, and nowhere to false.
severity: medium
enforcement: disabled
source: https://kubernetes.io/docs/concepts/security/pod-security-standards/#restricted
controls: [AC-6, AC-6(2)]
hideValues: objects
validations:
  - name: switched-off
    subject: securityContext
    forEach: runAsNonRoot
    expression: item
    unless: variables.exemptInUserNamespace
  - name: missing
    subject: container
    expression: has(item.?securityContext.runAsNonRoot)
    unless: variables.exemptInUserNamespace || has(variables.podSpec.?securityContext.runAsNonRoot)
    messageExpression: "'The container ' + item.name + ' may run as root'"
tests:
  - name: required by the Pod
    inputs: {spec: {securityContext: {runAsNonRoot: true}, containers: [{name: a}]}}
    expect: pass
  - {name: by default, inputs: {spec: {containers: [{name: a}]}}, expect: violation}
  - name: a container opts out
    inputs:
      spec:
        securityContext: {runAsNonRoot: true}
        containers: [{securityContext: {runAsNonRoot: false}}]
    expect: violation
  - name: allowed in a user namespace
    params: {allowInUserNamespace: true}
    inputs: {spec: {hostUsers: false, containers: [{name: a}]}}
    expect: pass
