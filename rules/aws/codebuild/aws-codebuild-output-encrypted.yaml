id: aws-codebuild-output-encrypted
title: CodeBuild must encrypt what it writes to S3
description: Logs, artifacts and test reports often hold source code and internal names.
fix: Remove encryptionDisabled.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/codebuild-controls.html#codebuild-3
controls: [SC-28]
subjects:
  logs: {BuildProject: [logsConfig.s3Logs]}
  artifact: {BuildProject: [artifacts, "secondaryArtifacts[*]"]}
  export: {"aws:codebuild/reportGroup:ReportGroup": [exportConfig]}
validations:
  - name: logs
    subject: logs
    expression: item.?status.orValue('') != 'ENABLED' || !item.?encryptionDisabled.orValue(false)
    message: Build logs are stored without encryption
  - name: artifact
    subject: artifact
    expression: item.?type.orValue('') != 'S3' || !item.?encryptionDisabled.orValue(false)
    message: Artifacts are stored without encryption
  - name: export
    subject: export
    expression: >-
      item.?type.orValue('') != 'S3' || !item.?s3Destination.encryptionDisabled.orValue(false)
    message: Reports are exported without encryption
tests:
  - name: encrypted by default
    inputs: {artifacts: {type: S3}, logsConfig: {s3Logs: {status: ENABLED}}}
    expect: pass
  - name: logs
    inputs: {logsConfig: {s3Logs: {status: ENABLED, encryptionDisabled: true}}}
    expect: violation
  - name: artifacts
    inputs: {secondaryArtifacts: [{type: S3, encryptionDisabled: true}]}
    expect: violation
  - name: reports
    type: "aws:codebuild/reportGroup:ReportGroup"
    inputs: {exportConfig: {type: S3, s3Destination: {encryptionDisabled: true}}}
    expect: violation
