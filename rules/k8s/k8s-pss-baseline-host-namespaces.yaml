id: k8s-pss-baseline-host-namespaces
title: Pods must not share the node's namespaces
description: >-
  A Pod in the node's network, process or IPC namespace can reach its loopback services, and can
  watch or signal its processes.
fix: Remove hostNetwork, hostPID and hostIPC. Waive the rule for a node agent that needs them.
severity: high
enforcement: advisory
source: https://kubernetes.io/docs/concepts/security/pod-security-standards/#baseline
controls: [SC-39, AC-6]
validations:
  - {subject: podSpec, forEach: hostNetwork, name: network, expression: "!item"}
  - {subject: podSpec, forEach: hostPID, name: processes, expression: "!item"}
  - {subject: podSpec, forEach: hostIPC, name: ipc, expression: "!item"}
tests:
  - {name: switched off, inputs: {spec: {hostNetwork: false}}, expect: pass}
  - {name: the network, inputs: {spec: {hostNetwork: true}}, expect: violation}
  - {name: IPC, inputs: {spec: {hostIPC: true}}, expect: violation}
  - name: the processes, in a Deployment
    type: kubernetes:apps/v1:Deployment
    inputs: {spec: {template: {spec: {hostPID: true}}}}
    expect: violation
    path: spec.template.spec.hostPID
