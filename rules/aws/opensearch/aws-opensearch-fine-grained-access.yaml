id: aws-opensearch-fine-grained-access
title: OpenSearch domain must use fine-grained access control
description: >-
  An access policy sees only URLs, so it cannot keep a user of the bulk and search APIs to some
  indexes.
fix: Set advancedSecurityOptions.enabled to true, and anonymousAuthEnabled to false.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/opensearch-controls.html#opensearch-7
controls: [AC-3, AC-6]
match:
  types: [SearchDomain]
validations:
  - name: access
    expression: >-
      self.?advancedSecurityOptions.enabled.orValue(false) &&
      !self.?advancedSecurityOptions.anonymousAuthEnabled.orValue(false)
tests:
  - {name: enabled, inputs: {advancedSecurityOptions: {enabled: true}}, expect: pass}
  - {name: off by default, inputs: {domainName: logs}, expect: violation}
  - name: anonymous users
    inputs: {advancedSecurityOptions: {enabled: true, anonymousAuthEnabled: true}}
    expect: violation
