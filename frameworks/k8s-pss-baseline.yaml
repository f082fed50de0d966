id: k8s-pss-baseline
title: "Kubernetes Pod Security Standards, baseline level"
version: "1.34"
source: https://kubernetes.io/docs/concepts/security/pod-security-standards/
note: >-
  Pods and pod templates are judged as Kubernetes 1.34 does. A cluster's exemptions are not known.
controls:
  - id: apparmor
    title: AppArmor stays on
    rules: [k8s-pss-baseline-apparmor]
  - id: capabilities
    title: No capabilities beyond the usual set
    rules: [k8s-pss-baseline-capabilities]
  - id: host-namespaces
    title: No host namespaces
    rules: [k8s-pss-baseline-host-namespaces]
  - id: host-path
    title: No host directories as volumes
    rules: [k8s-pss-baseline-host-path]
  - id: host-ports
    title: No host ports
    rules: [k8s-pss-baseline-host-ports]
  - id: host-probes
    title: Probes and hooks name no other host
    rules: [k8s-pss-baseline-host-probes]
  - id: host-process
    title: No Windows host processes
    rules: [k8s-pss-baseline-host-process]
  - id: privileged
    title: No privileged containers
    rules: [k8s-pss-baseline-privileged]
  - id: proc-mount
    title: /proc keeps its masks
    rules: [k8s-pss-baseline-proc-mount]
  - id: seccomp
    title: Seccomp is not switched off
    rules: [k8s-pss-baseline-seccomp]
  - id: selinux
    title: Only standard SELinux labels
    rules: [k8s-pss-baseline-selinux]
  - id: sysctls
    title: Only safe sysctls
    rules: [k8s-pss-baseline-sysctls]
