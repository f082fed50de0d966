description: AWS security groups and S3 buckets.
types:
  SecurityGroup:
    - aws:ec2/securityGroup:SecurityGroup
    - aws:ec2/defaultSecurityGroup:DefaultSecurityGroup
  GroupRule: ["aws:ec2/securityGroupRule:SecurityGroupRule"]
  IngressRule: ["aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule"]
  Bucket: ["aws:s3/bucket:Bucket", "aws:s3/bucketV2:BucketV2"]
  BucketAcl: ["aws:s3/bucketAcl:BucketAcl", "aws:s3/bucketAclV2:BucketAclV2"]
variables:
  # An entry is one of a group's ingress list. A rule is a resource of its own.
  - name: entryOpen
    expression: coversInternet(item.?cidrBlocks.orValue([]) + item.?ipv6CidrBlocks.orValue([]))
  - name: ruleOpen
    expression: >-
      has(self.ipProtocol) && coversInternet([self.?cidrIpv4, self.?cidrIpv6]) ||
      has(self.type) && self.type == 'ingress' &&
      coversInternet(self.?cidrBlocks.orValue([]) + self.?ipv6CidrBlocks.orValue([]))
