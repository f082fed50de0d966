id: k8s-pss-restricted-capabilities
title: Containers must drop all Linux capabilities
description: >-
  Few programs need the capabilities that runtimes give by default, and each one helps an intruder.
  Windows Pods are exempt.
fix: Set securityContext.capabilities.drop to [ALL], and add none but NET_BIND_SERVICE.
severity: medium
enforcement: disabled
source: https://kubernetes.io/docs/concepts/security/pod-security-standards/#restricted
controls: [AC-6, CM-7]
hideValues: objects
validations:
  - name: drop
    subject: container
    expression: "'ALL' in item.?securityContext.capabilities.drop.orValue([])"
    unless: variables.onWindows
    messageExpression: "'The container ' + item.name + ' does not drop ALL'"
  - name: add
    subject: container
    forEach: securityContext.capabilities.add[*]
    expression: item == 'NET_BIND_SERVICE'
    unless: variables.onWindows
    messageExpression: "'The container adds the capability ' + item"
tests:
  - name: only low ports
    inputs:
      spec: {containers: [{securityContext: {capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}}}]}
    expect: pass
  - {name: Windows, inputs: {spec: {os: {name: windows}, containers: [{name: a}]}}, expect: pass}
  - {name: by default, inputs: {spec: {containers: [{name: a}]}}, expect: violation}
  - name: one added back
    inputs: {spec: {containers: [{securityContext: {capabilities: {drop: [ALL], add: [CHOWN]}}}]}}
    expect: violation
