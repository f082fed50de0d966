id: aws-ec2-no-public-ip
title: Instance must not ask for a public address
description: >-
  With a public address, only the security group stands between the instance and the internet.
fix: Remove associatePublicIpAddress. Reach the instance through a load balancer or Session Manager.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ec2-controls.html#ec2-9
controls: [AC-4, SC-7]
subjects:
  flag:
    Instance: [associatePublicIpAddress]
    LaunchConfiguration: [associatePublicIpAddress]
    LaunchTemplate: ["networkInterfaces[*].associatePublicIpAddress"]
validations:
  # In a launch template the flag is text.
  - name: address
    subject: flag
    expression: "!isSet(item) || !bool(item)"
tests:
  - {name: left to the subnet, inputs: {ami: ami-1}, expect: pass}
  - name: a private template
    type: LaunchTemplate
    inputs: {networkInterfaces: [{associatePublicIpAddress: "false"}]}
    expect: pass
  - {name: a public instance, inputs: {associatePublicIpAddress: true}, expect: violation}
  - name: a public template
    type: LaunchTemplate
    inputs: {networkInterfaces: [{associatePublicIpAddress: "true"}]}
    expect: violation
