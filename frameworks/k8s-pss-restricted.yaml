id: k8s-pss-restricted
title: "Kubernetes Pod Security Standards, restricted level"
version: "1.34"
source: https://kubernetes.io/docs/concepts/security/pod-security-standards/
note: >-
  Pods and pod templates are judged as Kubernetes 1.34 does. A cluster's exemptions are not known.
  This level includes the baseline level.
controls:
  - id: apparmor
    title: AppArmor stays on
    rules: [k8s-pss-baseline-apparmor]
  - id: capabilities
    title: All capabilities are dropped
    rules: [k8s-pss-baseline-capabilities, k8s-pss-restricted-capabilities]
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
  - id: privilege-escalation
    title: Processes cannot gain privileges
    rules: [k8s-pss-restricted-privilege-escalation]
  - id: privileged
    title: No privileged containers
    rules: [k8s-pss-baseline-privileged]
  - id: proc-mount
    title: /proc keeps its masks
    rules: [k8s-pss-baseline-proc-mount]
  - id: run-as-non-root
    title: Containers must run as a non-root user
    rules: [k8s-pss-restricted-run-as-non-root]
  - id: run-as-user
    title: The user id is not 0
    rules: [k8s-pss-restricted-run-as-user]
  - id: seccomp
    title: A seccomp profile is set
    rules: [k8s-pss-baseline-seccomp, k8s-pss-restricted-seccomp]
  - id: selinux
    title: Only standard SELinux labels
    rules: [k8s-pss-baseline-selinux]
  - id: sysctls
    title: Only safe sysctls
    rules: [k8s-pss-baseline-sysctls]
  - id: volume-types
    title: Only safe kinds of volume
    rules: [k8s-pss-restricted-volume-types]
