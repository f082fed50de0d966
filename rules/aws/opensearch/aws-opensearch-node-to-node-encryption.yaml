id: aws-opensearch-node-to-node-encryption
title: OpenSearch domain must encrypt traffic between its nodes
description: HTTPS ends at the first node, which passes documents on in the clear by default.
fix: Set nodeToNodeEncryption.enabled to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/opensearch-controls.html#opensearch-3
controls: [SC-8, SC-13]
match:
  types: [SearchDomain]
validations:
  - name: encrypted
    expression: self.?nodeToNodeEncryption.enabled.orValue(false)
tests:
  - {name: encrypted, inputs: {nodeToNodeEncryption: {enabled: true}}, expect: pass}
  - {name: plain by default, inputs: {domainName: logs}, expect: violation}
