import pulumi_aws as aws

aws.vpc.SecurityGroupIngressRule(
    "ssh",
    security_group_id="sg-0123456789abcdef0",
    ip_protocol="tcp",
    from_port=22,
    to_port=22,
    cidr_ipv4="0.0.0.0/0",
)
