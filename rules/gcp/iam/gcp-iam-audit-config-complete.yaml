id: gcp-iam-audit-config-complete
title: Audit config must log all access, by everyone
description: Reads and data changes that are not logged cannot be traced after an incident.
fix: For allServices, list ADMIN_READ, DATA_READ and DATA_WRITE, and remove each exemptedMembers.
severity: medium
enforcement: disabled
source: https://cloud.google.com/logging/docs/audit/configure-data-access
controls: [AU-2, AU-12]
match:
  types:
    - gcp:projects/iAMAuditConfig:IAMAuditConfig
    - gcp:folder/iamAuditConfig:IamAuditConfig
    - gcp:organizations/iamAuditConfig:IamAuditConfig
variables:
  - name: missing
    expression: >-
      ['ADMIN_READ', 'DATA_READ', 'DATA_WRITE'].filter(logType,
      !self.?auditLogConfigs.orValue([]).exists(config, config.?logType.orValue('') == logType))
validations:
  - name: log-types
    expression: self.?service.orValue('') != 'allServices' || size(variables.missing) == 0
    messageExpression: "'The config leaves out ' + variables.missing.join(', ')"
  - name: exemption
    forEach: auditLogConfigs[*].exemptedMembers
    expression: "!isSet(item)"
    message: What these members do is not logged
tests:
  - name: complete
    inputs:
      service: allServices
      auditLogConfigs: [{logType: ADMIN_READ}, {logType: DATA_READ}, {logType: DATA_WRITE}]
    expect: pass
  - name: no reads of data
    inputs: {service: allServices, auditLogConfigs: [{logType: ADMIN_READ}, {logType: DATA_WRITE}]}
    expect: violation
    message: leaves out DATA_READ
  - name: an exemption
    inputs:
      service: storage.googleapis.com
      auditLogConfigs: [{logType: DATA_READ, exemptedMembers: ["group:ops@example.com"]}]
    expect: violation
