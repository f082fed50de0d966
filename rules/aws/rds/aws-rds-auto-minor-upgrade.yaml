id: aws-rds-auto-minor-upgrade
title: Database must take minor upgrades
description: Minor versions are how the engine's security fixes arrive.
fix: Remove autoMinorVersionUpgrade, or set it to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/rds-controls.html#rds-13
controls: [SI-2]
match:
  types:
    - DbInstance
    - DbClusterInstance
    - DbCluster
    - "aws:docdb/clusterInstance:ClusterInstance"
    - "aws:neptune/clusterInstance:ClusterInstance"
validations:
  - name: upgrades
    expression: self.?autoMinorVersionUpgrade.orValue(true)
tests:
  - {name: on by default, inputs: {engine: postgres}, expect: pass}
  - {name: switched off, inputs: {autoMinorVersionUpgrade: false}, expect: violation}
