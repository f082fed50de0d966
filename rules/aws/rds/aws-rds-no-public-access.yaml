id: aws-rds-no-public-access
title: Database must not have a public endpoint
description: >-
  It gets an address on the internet, so one wide security group rule leaves only a password in
  front of the data.
fix: >-
  Set publiclyAccessible to false. Connect from inside the VPC, or through a VPN or Session Manager.
severity: critical
source: https://docs.aws.amazon.com/securityhub/latest/userguide/rds-controls.html#rds-2
controls: [AC-4, AC-21, SC-7]
match:
  types:
    - DbInstance
    - DbClusterInstance
    - DbCluster
    - "aws:neptune/clusterInstance:ClusterInstance"
    - "aws-native:rds:DbInstance"
    - "aws-native:rds:DbCluster"
    - "aws-native:rds:DbShardGroup"
    - "aws-native:neptune:DbInstance"
variables:
  # For these, the provider sends no value of its own, and RDS chooses by the subnet group.
  - name: isMultiAzCluster
    expression: isSet(self.?dbClusterInstanceClass)
  - name: isNativeInstance
    expression: >-
      resource.type == 'aws-native:rds:DbInstance' && isSet(self.?engine) &&
      !self.engine.startsWith('aurora') && !self.engine.startsWith('custom-') &&
      !isSet(self.?dbClusterIdentifier) && !isSet(self.?sourceDbInstanceIdentifier)
validations:
  - name: public
    expression: "!self.?publiclyAccessible.orValue(false)"
  - name: default
    expression: >-
      !variables.isMultiAzCluster && !variables.isNativeInstance ||
      !(self.?dbSubnetGroupName.orValue('') in ['', 'default']) ||
      has(self.publiclyAccessible)
    message: With no subnet group of its own, RDS makes this database public
tests:
  - {name: private by default, inputs: {engine: postgres}, expect: pass}
  - {name: public, inputs: {publiclyAccessible: true}, expect: violation, path: publiclyAccessible}
  - {name: not known yet, inputs: {publiclyAccessible: !unknown later}, expect: unknown}
  - {name: an Aurora cluster, type: DbCluster, inputs: {engine: aurora-mysql}, expect: pass}
  - name: a Multi-AZ cluster in the default subnets
    type: DbCluster
    inputs: {dbClusterInstanceClass: db.m6gd.large}
    expect: violation
  - name: a Multi-AZ cluster in its own subnets
    type: DbCluster
    inputs: {dbClusterInstanceClass: db.m6gd.large, dbSubnetGroupName: private}
    expect: pass
  - name: aws-native in the default subnets
    type: "aws-native:rds:DbInstance"
    inputs: {engine: postgres}
    expect: violation
  - name: aws-native, said to be private
    type: "aws-native:rds:DbInstance"
    inputs: {engine: postgres, publiclyAccessible: false}
    expect: pass
