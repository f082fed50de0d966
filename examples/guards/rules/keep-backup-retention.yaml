id: keep-backup-retention
title: Backup retention must not be shortened
description: A shorter retention gives up restore points that someone may be counting on.
fix: Keep backupScheduleRetention at its present value or above.
severity: high
match:
  types: ["scaleway:databases/instance:Instance"]
  operations: [update]
variables:
  - name: before
    expression: oldSelf.?backupScheduleRetention.orValue(0)
validations:
  - name: not-shorter
    expression: self.?backupScheduleRetention.orValue(0) >= variables.before
    messageExpression: "'Backups are kept for ' + string(variables.before) + ' days at present'"
tests:
  - name: longer
    old: {backupScheduleRetention: 7}
    inputs: {backupScheduleRetention: 30}
    expect: pass
  - name: shorter
    old: {backupScheduleRetention: 30}
    inputs: {backupScheduleRetention: 7}
    expect: violation
    message: 30 days
  - name: not known yet
    old: {backupScheduleRetention: 30}
    inputs: {backupScheduleRetention: !unknown later}
    expect: unknown
