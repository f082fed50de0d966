id: aws-kinesis-encrypted
title: Kinesis stream must be encrypted
description: A stream stores its records, for up to a year, without encryption by default.
fix: >-
  Set encryptionType to KMS and name a key. On a Firehose stream, set serverSideEncryption.enabled.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/kinesis-controls.html#kinesis-1
controls: [SC-13, SC-28]
subjects:
  stream: {"aws:kinesis/stream:Stream": [self]}
  firehose: {"aws:kinesis/firehoseDeliveryStream:FirehoseDeliveryStream": [self]}
validations:
  - name: stream
    subject: stream
    expression: item.?encryptionType.orValue('') == 'KMS'
  # Firehose stores nothing that it reads from Kinesis or Kafka.
  - name: firehose
    subject: firehose
    expression: item.?serverSideEncryption.enabled.orValue(false)
    unless: isSet(item.?kinesisSourceConfiguration) || isSet(item.?mskSourceConfiguration)
tests:
  - {name: encrypted, inputs: {encryptionType: KMS}, expect: pass}
  - {name: plain by default, inputs: {shardCount: 1}, expect: violation}
  - name: fed by a stream
    type: "aws:kinesis/firehoseDeliveryStream:FirehoseDeliveryStream"
    inputs: {kinesisSourceConfiguration: {kinesisStreamArn: !unknown later}}
    expect: pass
  - name: fed directly
    type: "aws:kinesis/firehoseDeliveryStream:FirehoseDeliveryStream"
    inputs: {destination: extended_s3}
    expect: violation
