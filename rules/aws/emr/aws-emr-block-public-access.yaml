id: aws-emr-block-public-access
title: EMR must block clusters with open ports
description: >-
  This setting stops a cluster from starting when its security group is open to the internet.
  Hadoop's web interfaces run jobs for whoever reaches them.
fix: Set blockPublicSecurityGroupRules to true, and permit no port but 22.
severity: high
enforcement: advisory
source: https://docs.aws.amazon.com/emr/latest/ManagementGuide/emr-block-public-access.html
controls: [AC-4, SC-7]
match:
  types: ["aws:emr/blockPublicAccessConfiguration:BlockPublicAccessConfiguration"]
params:
  ports: [22]
variables:
  - name: listedPorts
    expression: portsIn(params.ports.distinct(), item.minRange, item.maxRange)
validations:
  - name: block
    expression: self.?blockPublicSecurityGroupRules.orValue(false)
  - name: exceptions
    forEach: permittedPublicSecurityGroupRuleRanges[*]
    expression: >-
      !has(item.minRange) || !has(item.maxRange) ||
      size(variables.listedPorts) > item.maxRange - item.minRange
    message: This range may be opened to the internet
tests:
  - name: only SSH
    inputs:
      blockPublicSecurityGroupRules: true
      permittedPublicSecurityGroupRuleRanges: [{minRange: 22, maxRange: 22}]
    expect: pass
  - {name: switched off, inputs: {blockPublicSecurityGroupRules: false}, expect: violation}
  - name: Telnet too
    inputs:
      blockPublicSecurityGroupRules: true
      permittedPublicSecurityGroupRuleRanges: [{minRange: 22, maxRange: 23}]
    expect: violation
