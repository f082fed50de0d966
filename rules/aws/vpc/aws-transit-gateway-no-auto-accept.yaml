id: aws-transit-gateway-no-auto-accept
title: Transit gateway must not accept attachments by itself
description: >-
  Any account that the gateway is shared with can join its VPC to your network unreviewed.
fix: Remove autoAcceptSharedAttachments, and accept each one with a VpcAttachmentAccepter.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ec2-controls.html#ec2-23
controls: [AC-4, CM-2]
match:
  types: ["aws:ec2transitgateway/transitGateway:TransitGateway"]
validations:
  - name: attachments
    forEach: autoAcceptSharedAttachments
    expression: item != 'enable'
tests:
  - {name: reviewed, inputs: {autoAcceptSharedAttachments: disable}, expect: pass}
  - {name: automatic, inputs: {autoAcceptSharedAttachments: enable}, expect: violation}
