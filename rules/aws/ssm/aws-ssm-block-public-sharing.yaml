id: aws-ssm-block-public-sharing
title: Public sharing of SSM documents must stay blocked
description: This setting is what stops one mistaken share from publishing a document.
fix: Set settingValue to Disable.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ssm-controls.html#ssm-7
controls: [AC-3, AC-21]
match:
  types: ["aws:ssm/serviceSetting:ServiceSetting"]
validations:
  - name: sharing
    expression: >-
      !self.?settingId.orValue('').endsWith('/ssm/documents/console/public-sharing-permission') ||
      self.?settingValue.orValue('') != 'Enable'
tests:
  - name: blocked
    inputs: {settingId: /ssm/documents/console/public-sharing-permission, settingValue: Disable}
    expect: pass
  - name: permitted
    inputs: {settingId: /ssm/documents/console/public-sharing-permission, settingValue: Enable}
    expect: violation
