id: aws-data-service-auto-upgrade
title: Data service must take minor upgrades
description: Minor versions are how security fixes arrive.
fix: >-
  Set autoMinorVersionUpgrade to true. On Redshift it is allowVersionUpgrade, and on OpenSearch
  softwareUpdateOptions.autoSoftwareUpdateEnabled.
severity: low
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/mq-controls.html#mq-3
controls: [SI-2]
subjects:
  optOut:
    CacheCluster: [autoMinorVersionUpgrade]
    ReplicationGroup: [autoMinorVersionUpgrade]
    RedshiftCluster: [allowVersionUpgrade]
  optIn: {"aws:mq/broker:Broker": [self], "aws:dms/replicationInstance:ReplicationInstance": [self]}
  domain: {"aws:opensearch/domain:Domain": [self]}
validations:
  # ElastiCache types the flag as text.
  - name: switched-off
    subject: optOut
    expression: "!isSet(item) || bool(item)"
  - name: not-switched-on
    subject: optIn
    expression: item.?autoMinorVersionUpgrade.orValue(false)
  - name: domain
    subject: domain
    expression: item.?softwareUpdateOptions.autoSoftwareUpdateEnabled.orValue(false)
tests:
  - {name: on by default, inputs: {engine: redis}, expect: pass}
  - {name: switched off, inputs: {autoMinorVersionUpgrade: "false"}, expect: violation}
  - name: a domain that asks for them
    type: "aws:opensearch/domain:Domain"
    inputs: {softwareUpdateOptions: {autoSoftwareUpdateEnabled: true}}
    expect: pass
  - {name: one that does not, type: "aws:opensearch/domain:Domain", expect: violation}
  - {name: a broker that does not, type: "aws:mq/broker:Broker", expect: violation}
