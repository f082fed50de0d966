id: aws-efs-backups
title: EFS file system must be backed up
description: EFS keeps no earlier versions, so a deleted or overwritten file is gone.
fix: Add an efs.BackupPolicy with the status ENABLED, or list the file system in a backup.Selection.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/efs-controls.html#efs-7
controls: [CP-9, CP-10]
match:
  types: ["aws:efs/fileSystem:FileSystem"]
variables:
  - name: hasPolicy
    expression: >-
      anyLinked('EfsBackupPolicy', policy,
        names(policy.inputs.?fileSystemId, resource, resource.?providerId))
  - name: hasEnabledPolicy
    expression: >-
      anyLinked('EfsBackupPolicy', policy,
        names(policy.inputs.?fileSystemId, resource, resource.?providerId),
        policy.inputs.?backupPolicy.status.orValue('') == 'ENABLED')
  - name: isSelected
    expression: >-
      indexByEach('aws:backup/selection:Selection', selection,
        dependenciesOf(selection.inputs.?resources, 'aws:efs/fileSystem:FileSystem')).has(resource)
validations:
  # A One Zone file system is backed up unless a policy says otherwise.
  - name: backups
    expression: variables.hasEnabledPolicy
    unless: isSet(self.?availabilityZoneName) && !variables.hasPolicy || variables.isSelected
tests:
  - name: a policy
    resources:
      - type: EfsBackupPolicy
        inputs: {fileSystemId: !unknown later, backupPolicy: {status: ENABLED}}
        propertyDependencies: {fileSystemId: [self]}
    expect: pass
  - name: a backup plan
    resources:
      - type: "aws:backup/selection:Selection"
        inputs: {resources: [!unknown later]}
        propertyDependencies: {resources: [self]}
    expect: pass
  - {name: One Zone, inputs: {availabilityZoneName: eu-west-1a}, expect: pass}
  - name: One Zone, switched off
    inputs: {availabilityZoneName: eu-west-1a}
    resources:
      - type: EfsBackupPolicy
        inputs: {fileSystemId: !unknown later, backupPolicy: {status: DISABLED}}
        propertyDependencies: {fileSystemId: [self]}
    expect: violation
  - {name: no backups, inputs: {encrypted: true}, expect: violation}
