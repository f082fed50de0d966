id: aws-redshift-enhanced-vpc-routing
title: Redshift must route its loads and unloads through the VPC
description: Otherwise COPY and UNLOAD bypass your security groups, endpoint policies and flow logs.
fix: Set enhancedVpcRouting to true, and give the subnets a route to S3.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/redshift-controls.html#redshift-7
controls: [AC-4, SC-7]
match:
  types: [RedshiftCluster, RedshiftWorkgroup]
validations:
  - name: routing
    expression: self.?enhancedVpcRouting.orValue(false)
tests:
  - {name: through the VPC, inputs: {enhancedVpcRouting: true}, expect: pass}
  - {name: off by default, inputs: {nodeType: ra3.large}, expect: violation}
