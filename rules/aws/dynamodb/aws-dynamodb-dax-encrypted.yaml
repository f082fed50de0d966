id: aws-dynamodb-dax-encrypted
title: DAX cluster must encrypt its data
description: DAX holds copies of a table's items, and unlike DynamoDB encrypts nothing by default.
fix: >-
  Set serverSideEncryption.enabled to true and clusterEndpointEncryptionType to TLS. Either replaces
  the cluster.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/dynamodb-controls.html#dynamodb-3
controls: [SC-8, SC-28]
match:
  types: ["aws:dax/cluster:Cluster"]
validations:
  - name: at-rest
    expression: self.?serverSideEncryption.enabled.orValue(false)
    message: The cache is not encrypted on disk
  - name: in-transit
    expression: self.?clusterEndpointEncryptionType.orValue('') == 'TLS'
    message: Clients connect without TLS
tests:
  - name: both
    inputs: {serverSideEncryption: {enabled: true}, clusterEndpointEncryptionType: TLS}
    expect: pass
  - name: only in transit
    inputs: {clusterEndpointEncryptionType: TLS}
    expect: violation
    message: on disk
  - name: only at rest
    inputs: {serverSideEncryption: {enabled: true}}
    expect: violation
    message: without TLS
