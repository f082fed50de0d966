apiVersion: ec2.aws.m.upbound.io/v1beta1
kind: SecurityGroupIngressRule
metadata:
  name: ssh
  namespace: shop
spec:
  forProvider:
    region: eu-west-1
    securityGroupId: sg-0123456789abcdef0
    ipProtocol: tcp
    fromPort: 22
    toPort: 22
    cidrIpv4: 0.0.0.0/0
