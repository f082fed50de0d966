id: aws-rds-snapshot-not-public
title: Database snapshot must not be public
description: Every AWS account can restore a public snapshot, and read all of its data.
fix: Replace all in sharedAccounts with the ids of the accounts that need it.
severity: critical
source: https://docs.aws.amazon.com/securityhub/latest/userguide/rds-controls.html#rds-1
controls: [AC-3, AC-21, SC-7]
match:
  types:
    - "aws:rds/snapshot:Snapshot"
    - "aws:rds/clusterSnapshot:ClusterSnapshot"
    - "aws:rds/snapshotCopy:SnapshotCopy"
    - "aws:rds/clusterSnapshotCopy:ClusterSnapshotCopy"
validations:
  - name: accounts
    forEach: sharedAccounts[*]
    expression: item != 'all'
tests:
  - {name: one account, inputs: {sharedAccounts: ["111122223333"]}, expect: pass}
  - name: everyone
    inputs: {sharedAccounts: [!unknown later, all]}
    expect: violation
    path: sharedAccounts[1]
