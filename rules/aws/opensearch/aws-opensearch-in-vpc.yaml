id: aws-opensearch-in-vpc
title: OpenSearch domain must be in a VPC
description: >-
  Outside a VPC its endpoint is on the internet, and the access policy is all that guards it.
fix: Set vpcOptions.subnetIds. This replaces the domain.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/opensearch-controls.html#opensearch-2
controls: [AC-4, SC-7]
match:
  types: [SearchDomain]
validations:
  - name: subnets
    expression: isSet(self.?vpcOptions.subnetIds)
tests:
  - {name: in a VPC, inputs: {vpcOptions: {subnetIds: [!unknown later]}}, expect: pass}
  - {name: public by default, inputs: {domainName: logs}, expect: violation}
