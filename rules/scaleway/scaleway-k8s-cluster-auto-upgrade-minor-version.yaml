id: scaleway-k8s-cluster-auto-upgrade-minor-version
title: A cluster that upgrades itself must name a minor version
description: >-
  With automatic upgrades Scaleway picks the patch release, so the provider refuses a version that
  names one.
fix: Write version as 1.32 rather than 1.32.2, or switch autoUpgrade off.
severity: low
source: https://github.com/scaleway/terraform-provider-scaleway/blob/main/docs/resources/k8s_cluster.md
match:
  types: [K8sCluster]
validations:
  - name: minor
    forEach: version
    expression: >-
      self.?autoUpgrade.?enable.orValue(false) != true || item.matches(r'^[0-9]+\.[0-9]+$')
    messageExpression: "'With autoUpgrade, version must have the form x.y, not ' + item"
tests:
  - {name: minor, inputs: {version: "1.32", autoUpgrade: {enable: true}}, expect: pass}
  - {name: pinned by hand, inputs: {version: 1.32.2}, expect: pass}
  - {name: patch, inputs: {version: 1.32.2, autoUpgrade: {enable: true}}, expect: violation}
  - {name: not known yet, inputs: {version: 1.32.2, autoUpgrade: !unknown later}, expect: unknown}
