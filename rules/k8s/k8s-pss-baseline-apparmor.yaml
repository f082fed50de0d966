id: k8s-pss-baseline-apparmor
title: Pods must not switch AppArmor off
description: >-
  The runtime's AppArmor profile keeps a container from mounting file systems and writing to
  sensitive parts of /proc and /sys.
fix: Leave the profile out, or use RuntimeDefault or Localhost.
severity: high
enforcement: advisory
source: https://kubernetes.io/docs/concepts/security/pod-security-standards/#baseline
controls: [AC-6, CM-7]
validations:
  - name: field
    subject: securityContext
    forEach: appArmorProfile
    expression: item.?type.orValue('') in ['RuntimeDefault', 'Localhost']
  - name: annotation
    subject: podMetadata
    forEach: annotations.*
    expression: >-
      !key.startsWith('container.apparmor.security.beta.kubernetes.io/') ||
      item in ['', 'runtime/default'] || item.startsWith('localhost/')
tests:
  - name: the default profile and a local one
    inputs:
      metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/web: localhost/web}}
      spec: {securityContext: {appArmorProfile: {type: RuntimeDefault}}}
    expect: pass
  - name: an unconfined container
    inputs: {spec: {containers: [{securityContext: {appArmorProfile: {type: Unconfined}}}]}}
    expect: violation
  - name: unconfined by the older annotation
    inputs:
      metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}}
    expect: violation
