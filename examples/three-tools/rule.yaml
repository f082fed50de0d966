id: only-https-from-anywhere
title: Only HTTPS may be open to the internet
description: Every other port is for our own networks.
fix: Limit the source to the office or the VPN.
severity: critical
match:
  types: ["aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule"]
variables:
  - name: isHttps
    expression: self.?fromPort.orValue(0) == 443 && self.?toPort.orValue(0) == 443
validations:
  - forEach: cidrIpv4
    expression: variables.isHttps || !coversInternet(item)
    message: The whole internet can reach a port other than 443
  - forEach: cidrIpv6
    expression: variables.isHttps || !coversInternet(item)
    message: The whole internet can reach a port other than 443 over IPv6
tests:
  - {name: HTTPS, inputs: {fromPort: 443, toPort: 443, cidrIpv4: 0.0.0.0/0}, expect: pass}
  - {name: SSH from the VPN, inputs: {fromPort: 22, toPort: 22, cidrIpv4: 10.0.0.0/8}, expect: pass}
  - {name: SSH from anywhere, inputs: {fromPort: 22, toPort: 22, cidrIpv6: "::/0"}, expect: violation}
