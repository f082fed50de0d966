id: aws-opensearch-high-availability
title: OpenSearch domain must survive the loss of a zone
description: >-
  With fewer than three nodes, or all in one zone, one failure can stop the domain or lose its data.
fix: >-
  In clusterConfig, set instanceCount to 3 or more and zoneAwarenessEnabled to true. Give an
  Elasticsearch domain three dedicated masters.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/es-controls.html#es-6
controls: [CP-10, SC-36]
match:
  types: [SearchDomain]
subjects:
  elasticsearch: {"aws:elasticsearch/domain:Domain": [self]}
validations:
  - name: nodes
    expression: self.?clusterConfig.instanceCount.orValue(1) >= 3
    message: The domain has fewer than three data nodes
  - name: zones
    expression: self.?clusterConfig.zoneAwarenessEnabled.orValue(false)
    message: The domain is in one zone
  - name: masters
    subject: elasticsearch
    expression: >-
      item.?clusterConfig.dedicatedMasterEnabled.orValue(false) &&
      item.?clusterConfig.dedicatedMasterCount.orValue(0) >= 3
    message: The domain has fewer than three dedicated masters
tests:
  - name: three nodes in several zones
    inputs: {clusterConfig: {instanceCount: 3, zoneAwarenessEnabled: true}}
    expect: pass
  - name: two nodes
    inputs: {clusterConfig: {instanceCount: 2, zoneAwarenessEnabled: true}}
    expect: violation
  - {name: one zone, inputs: {clusterConfig: {instanceCount: 3}}, expect: violation}
  - name: no masters
    type: "aws:elasticsearch/domain:Domain"
    inputs: {clusterConfig: {instanceCount: 3, zoneAwarenessEnabled: true}}
    expect: violation
