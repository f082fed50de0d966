id: aws-rds-storage-encrypted
title: Database storage must be encrypted
description: >-
  An unencrypted database gives unencrypted backups and snapshots. Encrypting it later takes a
  restore from a copy.
fix: >-
  Set storageEncrypted to true. This replaces the database, so move existing data through an
  encrypted snapshot.
severity: high
enforcement: advisory
source: https://aws.amazon.com/blogs/database/use-default-encryption-at-rest-for-new-amazon-aurora-clusters
controls: [SC-13, SC-28]
match:
  types: [DbInstance, DbCluster, "aws:docdb/cluster:Cluster", NeptuneCluster]
variables:
  - name: followsSource
    expression: >-
      isSet(self.?replicateSourceDb) || isSet(self.?replicationSourceIdentifier) ||
      isSet(self.?snapshotIdentifier) || isSet(self.?restoreToPointInTime)
validations:
  # Aurora encrypts every new cluster.
  - name: encrypted
    expression: self.?storageEncrypted.orValue(false)
    unless: variables.isAuroraCluster || variables.followsSource
tests:
  - {name: encrypted, inputs: {storageEncrypted: true}, expect: pass}
  - {name: a replica, inputs: {replicateSourceDb: !unknown later}, expect: pass}
  - {name: Aurora, type: DbCluster, inputs: {engine: aurora-postgresql}, expect: pass}
  - {name: plain by default, inputs: {engine: postgres}, expect: violation, path: storageEncrypted}
