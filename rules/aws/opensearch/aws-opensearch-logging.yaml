id: aws-opensearch-logging
title: OpenSearch domain must publish its error and audit logs
description: The nodes are out of your reach, so logs that are not published cannot be read at all.
fix: Add an entry to logPublishingOptions for each type of log.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/opensearch-controls.html#opensearch-5
controls: [AU-2, AU-12]
match:
  types: [SearchDomain]
params:
  logTypes: [ES_APPLICATION_LOGS, AUDIT_LOGS]
variables:
  - name: missing
    expression: >-
      params.logTypes.filter(logType,
        !self.?logPublishingOptions.orValue([]).exists(option,
          option.?logType.orValue('') == logType && option.?enabled.orValue(true)))
validations:
  - name: logs
    expression: size(variables.missing) == 0
    messageExpression: "'The domain does not publish ' + variables.missing.join(', ')"
tests:
  - name: both
    inputs: {logPublishingOptions: [{logType: ES_APPLICATION_LOGS}, {logType: AUDIT_LOGS}]}
    expect: pass
  - name: one is off
    inputs:
      logPublishingOptions: [{logType: ES_APPLICATION_LOGS}, {logType: AUDIT_LOGS, enabled: false}]
    expect: violation
    message: publish AUDIT_LOGS
