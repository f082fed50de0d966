id: aws-msk-authentication
title: Kafka cluster must authenticate its clients
description: Otherwise whatever reaches a broker can read and write every topic.
fix: >-
  Under clientAuthentication, switch on sasl.iam, sasl.scram or tls, and set unauthenticated to
  false.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/securityhub/latest/userguide/msk-controls.html#msk-6
controls: [AC-3, IA-2]
match:
  types: [KafkaCluster]
variables:
  - name: hasMethod
    expression: >-
      isSet(self.?clientAuthentication.tls.certificateAuthorityArns) ||
      self.?clientAuthentication.sasl.scram.orValue(false) ||
      self.?clientAuthentication.sasl.iam.orValue(false)
validations:
  - name: authentication
    expression: variables.hasMethod && !self.?clientAuthentication.unauthenticated.orValue(false)
tests:
  - {name: IAM, inputs: {clientAuthentication: {sasl: {iam: true}}}, expect: pass}
  - {name: open by default, inputs: {clusterName: events}, expect: violation}
  - name: optional
    inputs: {clientAuthentication: {sasl: {scram: true}, unauthenticated: true}}
    expect: violation
