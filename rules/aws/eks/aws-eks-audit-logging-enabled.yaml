id: aws-eks-audit-logging-enabled
title: EKS cluster must write audit logs
description: The audit log is the only record of who did what through the Kubernetes API.
fix: Add audit to enabledClusterLogTypes.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/eks-controls.html#eks-8
controls: [AU-2, AU-12]
match:
  types: ["aws:eks/cluster:Cluster"]
validations:
  - name: audit
    expression: "'audit' in self.?enabledClusterLogTypes.orValue([])"
remediation: "{'enabledClusterLogTypes': self.?enabledClusterLogTypes.orValue([]) + ['audit']}"
tests:
  - {name: audit logs, inputs: {enabledClusterLogTypes: [api, audit]}, expect: pass}
  - name: other logs
    inputs: {enabledClusterLogTypes: [api]}
    expect: violation
    remediated: {enabledClusterLogTypes: [api, audit]}
