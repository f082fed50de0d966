id: aws-emr-security-configuration-encrypts
title: EMR security configuration must encrypt data
description: >-
  A cluster spills data to its disks and shuffles it between nodes, in the clear unless told
  otherwise.
fix: >-
  Under EncryptionConfiguration, set EnableAtRestEncryption and EnableInTransitEncryption to true.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/emr-controls.html#emr-3
controls: [SC-8, SC-28]
match:
  types: ["aws:emr/securityConfiguration:SecurityConfiguration"]
validations:
  - name: at-rest
    forEach: configuration.optionalJson()
    expression: item.?EncryptionConfiguration.EnableAtRestEncryption.orValue(false)
    message: Data on the cluster's disks is not encrypted
  - name: in-transit
    forEach: configuration.optionalJson()
    expression: item.?EncryptionConfiguration.EnableInTransitEncryption.orValue(false)
    message: Traffic between the cluster's nodes is not encrypted
tests:
  - name: both
    inputs:
      configuration: >-
        {"EncryptionConfiguration": {"EnableAtRestEncryption": true, "EnableInTransitEncryption":
        true}}
    expect: pass
  - {name: no JSON, inputs: {configuration: "{"}, expect: pass}
  - name: only at rest
    inputs: {configuration: '{"EncryptionConfiguration": {"EnableAtRestEncryption": true}}'}
    expect: violation
    message: Traffic
  - {name: neither, inputs: {configuration: "{}"}, expect: violation, message: disks}
