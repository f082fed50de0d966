id: cis-aws-5.0
title: CIS Amazon Web Services Foundations Benchmark v5.0.0
version: "5.0.0"
source: https://www.cisecurity.org/benchmark/amazon_web_services
note: "Where one rule serves several controls, all of its resources count toward each of them."
controls:
  - {id: "1.1", title: Account contact details are current, checkable: false}
  - {id: "1.2", title: A security contact is registered, checkable: false}
  - {id: "1.3", title: Root user has no access keys, checkable: false}
  - {id: "1.4", title: Root user has MFA, checkable: false}
  - {id: "1.5", title: Root user has hardware MFA, checkable: false}
  - {id: "1.6", title: Root user is not used for routine work, checkable: false}
  - id: "1.7"
    title: Passwords have at least 14 characters
    rules: [aws-iam-password-policy-strong]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - id: "1.8"
    title: Passwords cannot be reused
    rules: [aws-iam-password-policy-strong]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - {id: "1.9", title: Console users have MFA, checkable: false}
  - {id: "1.10", title: New console users get no access keys}
  - {id: "1.11", title: Credentials idle for 45 days are disabled, checkable: false}
  - {id: "1.12", title: One active access key for each user}
  - {id: "1.13", title: Access keys rotate within 90 days, checkable: false}
  - id: "1.14"
    title: Users get permissions through groups only
    rules: [aws-iam-user-no-direct-policy]
  - id: "1.15"
    title: No attached policy grants everything
    rules: [aws-iam-no-admin-attachment, aws-iam-policy-no-admin]
  - {id: "1.16", title: A role for AWS Support exists, checkable: false}
  - {id: "1.17", title: Instances reach AWS through instance roles}
  - {id: "1.18", title: No expired certificates remain in IAM, checkable: false}
  - {id: "1.19", title: External access analysis runs in every region, checkable: false}
  - {id: "1.20", title: Identities are managed centrally, checkable: false}
  - {id: "1.21", title: Full CloudShell access is restricted}
  - id: "2.1.1"
    title: Bucket policies refuse plain HTTP
    rules: [aws-s3-require-tls]
  - id: "2.1.2"
    title: Buckets need MFA to delete versions
    rules: [aws-s3-mfa-delete]
  - {id: "2.1.3", title: S3 data is discovered and classified, checkable: false}
  - id: "2.1.4"
    title: S3 Block Public Access is on
    rules: [aws-s3-block-public-access]
    note: >-
      Each declared block is judged. A bucket with none passes, since new buckets block public
      access.
  - id: "2.2.1"
    title: RDS storage is encrypted
    rules: [aws-rds-storage-encrypted]
    note: >-
      Looser than the control. Aurora clusters, replicas and restored databases pass whatever they
      declare.
  - id: "2.2.2"
    title: RDS takes minor upgrades automatically
    rules: [aws-rds-auto-minor-upgrade]
  - id: "2.2.3"
    title: RDS instances are not public
    rules: [aws-rds-no-public-access]
  - id: "2.2.4"
    title: RDS spans several availability zones
    rules: [aws-rds-multi-az]
  - id: "2.3.1"
    title: EFS file systems are encrypted
    rules: [aws-efs-encrypted]
  - id: "3.1"
    title: CloudTrail records every region
    rules: [aws-cloudtrail-logging-enabled, aws-cloudtrail-multi-region]
    note: "Each declared trail is judged. A missing trail, and the choice of events, are not."
  - id: "3.2"
    title: CloudTrail validates its log files
    rules: [aws-cloudtrail-log-validation]
  - {id: "3.3", title: AWS Config records every region, checkable: false}
  - id: "3.4"
    title: "The trail's bucket logs access"
    rules: [aws-cloudtrail-bucket-access-logging]
  - id: "3.5"
    title: Trail logs are encrypted with KMS
    rules: [aws-cloudtrail-kms-key]
  - id: "3.6"
    title: Symmetric customer keys rotate
    rules: [aws-kms-key-rotation]
  - id: "3.7"
    title: Every VPC has flow logs
    rules: [aws-vpc-flow-logs-enabled]
  - {id: "3.8", title: S3 object writes are logged, checkable: false}
  - {id: "3.9", title: S3 object reads are logged, checkable: false}
  - {id: "4.1", title: Alarm on unauthorized API calls, checkable: false}
  - {id: "4.2", title: Alarm on console sign-in without MFA, checkable: false}
  - {id: "4.3", title: Alarm on use of the root user, checkable: false}
  - {id: "4.4", title: Alarm on IAM policy changes, checkable: false}
  - {id: "4.5", title: Alarm on CloudTrail changes, checkable: false}
  - {id: "4.6", title: Alarm on failed console sign-ins, checkable: false}
  - {id: "4.7", title: Alarm on disabling or deleting customer keys, checkable: false}
  - {id: "4.8", title: Alarm on bucket policy changes, checkable: false}
  - {id: "4.9", title: Alarm on AWS Config changes, checkable: false}
  - {id: "4.10", title: Alarm on security group changes, checkable: false}
  - {id: "4.11", title: Alarm on network ACL changes, checkable: false}
  - {id: "4.12", title: Alarm on network gateway changes, checkable: false}
  - {id: "4.13", title: Alarm on route table changes, checkable: false}
  - {id: "4.14", title: Alarm on VPC changes, checkable: false}
  - {id: "4.15", title: Alarm on AWS Organizations changes, checkable: false}
  - {id: "4.16", title: Security Hub is switched on, checkable: false}
  - id: "5.1.1"
    title: EBS volumes are encrypted in every region
    rules: [aws-ebs-default-encryption-enabled, aws-ebs-volume-encrypted]
    note: "Declared volumes and defaults are judged, and other regions are not."
  - id: "5.1.2"
    title: CIFS is reachable from trusted networks only
    rules: [aws-security-group-no-open-high-risk-port]
    note: Stricter than the control. Other risky ports fail it too.
  - id: "5.2"
    title: Network ACLs keep admin ports from everyone
    rules: [aws-network-acl-no-open-admin-port]
  - id: "5.3"
    title: Security groups close admin ports to all IPv4
    rules: [aws-eks-node-group-no-open-remote-access, aws-security-group-no-open-admin-port]
    note: A port that is open to all IPv6 fails it too.
  - id: "5.4"
    title: Security groups close admin ports to all IPv6
    rules: [aws-security-group-no-open-admin-port]
    note: A port that is open to all IPv4 fails it too.
  - id: "5.5"
    title: Default security groups allow no traffic
    rules: [aws-vpc-default-security-group-no-rules]
  - {id: "5.6", title: Peering routes are as narrow as possible, checkable: false}
  - id: "5.7"
    title: Instance metadata needs IMDSv2
    rules: [aws-ec2-imdsv2-declared, aws-ec2-no-imdsv1]
