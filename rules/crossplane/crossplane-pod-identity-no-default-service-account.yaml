id: crossplane-pod-identity-no-default-service-account
title: Pod identity association must not use the default service account
description: Every pod of the namespace that names no account runs as default, and so gets the role.
fix: Create a service account for the workload, and associate the role with that one.
severity: high
enforcement: advisory
source: https://kubernetes.io/docs/concepts/security/service-accounts/
controls: [AC-6]
match:
  types: [Association]
validations:
  - name: account
    expression: >-
      firstSet(self.?spec.?forProvider.?serviceAccount, self.?spec.?initProvider.?serviceAccount)
      .orValue('') != 'default'
    message: The role goes to every pod of the namespace that names no service account
tests:
  - name: forProvider wins
    inputs: {spec: {forProvider: {serviceAccount: api}, initProvider: {serviceAccount: default}}}
    expect: pass
  - name: default
    inputs: {spec: {initProvider: {serviceAccount: default}}}
    expect: violation
    path: spec.initProvider.serviceAccount
  - name: not known yet
    inputs: {spec: {forProvider: {serviceAccount: !unknown x}}}
    expect: unknown
