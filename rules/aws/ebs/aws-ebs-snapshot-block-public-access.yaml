id: aws-ebs-snapshot-block-public-access
title: Public sharing of EBS snapshots must stay blocked
description: Anyone can copy a public snapshot and read the whole disk.
fix: Set state to block-all-sharing.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/ebs/latest/userguide/block-public-access-snapshots.html
controls: [AC-3, AC-21]
match:
  types: ["aws:ebs/snapshotBlockPublicAccess:SnapshotBlockPublicAccess"]
validations:
  - name: state
    forEach: state
    expression: item != 'unblocked'
tests:
  - {name: blocked, inputs: {state: block-all-sharing}, expect: pass}
  - {name: unblocked, inputs: {state: unblocked}, expect: violation}
