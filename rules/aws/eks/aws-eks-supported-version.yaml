id: aws-eks-supported-version
title: EKS cluster must run a supported Kubernetes version
description: >-
  After standard support ends, a cluster costs more, and AWS in the end upgrades it unasked.
fix: Upgrade the cluster, one minor version at a time.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/eks-controls.html#eks-2
controls: [SA-22, SI-2]
match:
  types: ["aws:eks/cluster:Cluster"]
params:
  minVersion: "1.33"
variables:
  - name: version
    expression: item.find(r'^\d+\.\d+')
validations:
  - name: version
    forEach: version
    expression: >-
      variables.version == '' || compareVersions(variables.version, params.minVersion) >= 0
    messageExpression: "'Kubernetes ' + item + ' is older than ' + params.minVersion"
tests:
  - {name: the newest by default, inputs: {name: shop}, expect: pass}
  - {name: the oldest allowed, inputs: {version: "1.33"}, expect: pass}
  - name: compared as numbers
    inputs: {version: "1.9"}
    expect: violation
    message: older than 1.33
