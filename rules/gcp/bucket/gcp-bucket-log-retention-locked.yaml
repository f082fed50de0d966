id: gcp-bucket-log-retention-locked
title: Bucket that receives logs must have a locked retention policy
description: Otherwise an intruder with rights on the bucket can delete the record of what they did.
fix: Set retentionPolicy with a retentionPeriod and isLocked. The lock can never be undone.
severity: low
enforcement: disabled
source: https://cloud.google.com/storage/docs/bucket-lock
controls: [AU-9, AU-11]
match:
  types: [Bucket]
variables:
  - name: sinksByBucket
    expression: indexByEach('LogSink', sink, dependenciesOf(sink.inputs.?destination, 'Bucket'))
  - name: sinksByDestination
    expression: >-
      indexBy('LogSink', sink, isKnown(sink.inputs.?destination), sink.inputs.?destination)
  - name: receivesLogs
    expression: >-
      variables.sinksByBucket.has(resource) || has(self.name) && isKnown(self.name) &&
      variables.sinksByDestination.has('storage.googleapis.com/' + self.name)
validations:
  - name: locked
    expression: "!variables.receivesLogs || self.?retentionPolicy.?isLocked.orValue(false)"
    message: A log sink writes to the bucket, and its retention is not locked
tests:
  - {name: no sink, inputs: {name: logs}, expect: pass}
  - name: a sink that names it
    inputs: {name: logs}
    resources: [{type: LogSink, inputs: {destination: storage.googleapis.com/logs}}]
    expect: violation
    path: retentionPolicy.isLocked
  - name: a sink that depends on it
    resourceName: logs
    resources:
      - type: LogSink
        inputs: {destination: !unknown x}
        propertyDependencies: {destination: [logs]}
    expect: violation
  - name: locked
    inputs: {name: logs, retentionPolicy: {isLocked: true}}
    resources: [{type: LogSink, inputs: {destination: storage.googleapis.com/logs}}]
    expect: pass
