id: aws-network-acl-no-open-admin-port
title: Network ACL must not open an admin port to the internet
description: >-
  The ACL is the second barrier, for the day that somebody opens SSH or RDP in a security group.
fix: Narrow the entry's range or ports, or deny these ports in an entry with a lower number.
severity: medium
enforcement: disabled
source: https://docs.aws.amazon.com/securityhub/latest/userguide/ec2-controls.html#ec2-21
controls: [AC-4, CM-7, SC-7]
params:
  ports: [22, 3389]
subjects:
  entry: {NetworkAcl: ["ingress[*]"], NetworkAclRule: [self]}
variables:
  - name: allowsInbound
    expression: >-
      item.?action.or(item.?ruleAction).orValue('').lowerAscii() == 'allow' &&
      !item.?egress.orValue(false)
  - name: separateDenials
    expression: >-
      indexBy('NetworkAclRule', rule,
        rule.inputs.?ruleAction.orValue('').lowerAscii() == 'deny' &&
        !rule.inputs.?egress.orValue(false),
        link(rule.inputs.?networkAclId, dependenciesOf(rule.inputs.?networkAclId, 'NetworkAcl')))
      .get(link(self.?networkAclId, dependenciesOf(self.?networkAclId, 'NetworkAcl')))
  - name: earlierDenials
    expression: >-
      resource.type.endsWith('NetworkAcl')
      ? self.?ingress.orValue([]).filter(other,
        other.?action.orValue('').lowerAscii() == 'deny' &&
        other.?ruleNo.orValue(0) < item.?ruleNo.orValue(0))
      : variables.separateDenials.map(rule, rule.inputs).filter(other,
        other.?ruleNumber.orValue(0) < item.?ruleNumber.orValue(0))
  - name: allowedPorts
    expression: >-
      variables.isAnyProtocol ? params.ports
      : variables.isTcp ? portsIn(params.ports, item.?fromPort, item.?toPort)
      : []
  - name: openPorts
    expression: >-
      variables.allowedPorts.filter(port,
        ['cidrBlock', 'ipv6CidrBlock'].exists(family,
          coversInternet(item[?family]) &&
          !variables.earlierDenials.exists(denial,
            coversInternet(denial[?family]) &&
            (denial.?protocol.orValue('').lowerAscii() in ['-1', 'all'] ||
             denial.?protocol.orValue('').lowerAscii() in ['tcp', '6'] &&
               port in portsIn([port], denial.?fromPort, denial.?toPort)))))
validations:
  - name: ports
    subject: entry
    expression: >-
      size(variables.openPorts) == 0 || !variables.allowsInbound ||
      !coversInternet([item.?cidrBlock, item.?ipv6CidrBlock])
    messageExpression: >-
      'The whole internet can reach port ' + variables.openPorts.map(port, string(port)).join(', ')
tests:
  - name: everything
    inputs: {ingress: [{ruleNo: 100, action: allow, protocol: "-1", cidrBlock: 0.0.0.0/0}]}
    expect: violation
    message: port 22, 3389
  - name: denied first
    inputs:
      ingress:
        - ruleNo: 100
          action: allow
          protocol: tcp
          fromPort: 1024
          toPort: 65535
          cidrBlock: 0.0.0.0/0
        - ruleNo: 90
          action: deny
          protocol: tcp
          fromPort: 3389
          toPort: 3389
          cidrBlock: 0.0.0.0/0
    expect: pass
  - name: denied only for IPv4
    inputs:
      ingress:
        - {ruleNo: 100, action: allow, protocol: all, ipv6CidrBlock: "::/0"}
        - {ruleNo: 90, action: deny, protocol: all, cidrBlock: 0.0.0.0/0}
    expect: violation
  - name: outbound
    type: NetworkAclRule
    inputs: {egress: true, ruleNumber: 100, ruleAction: allow, protocol: all, cidrBlock: 0.0.0.0/0}
    expect: pass
  - name: denied first by another rule
    type: NetworkAclRule
    inputs:
      networkAclId: acl-1
      ruleNumber: 100
      ruleAction: allow
      protocol: all
      cidrBlock: 0.0.0.0/0
    resources:
      - type: NetworkAclRule
        inputs:
          networkAclId: acl-1
          ruleNumber: 90
          ruleAction: deny
          protocol: all
          cidrBlock: 0.0.0.0/0
    expect: pass
  - name: denied in another ACL
    type: NetworkAclRule
    inputs:
      networkAclId: acl-1
      ruleNumber: 100
      ruleAction: allow
      protocol: all
      cidrBlock: 0.0.0.0/0
    resources:
      - type: NetworkAclRule
        inputs:
          networkAclId: acl-2
          ruleNumber: 90
          ruleAction: deny
          protocol: all
          cidrBlock: 0.0.0.0/0
    expect: violation
