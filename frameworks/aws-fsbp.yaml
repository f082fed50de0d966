id: aws-fsbp
title: AWS Foundational Security Best Practices v1.0.0
version: "1.0.0"
source: https://docs.aws.amazon.com/securityhub/latest/userguide/fsbp-standard.html
note: >-
  AWS adds and retires controls often; this list reaches EC2.181, RDS.48 and Cognito.3. Where one
  rule serves several controls, all of its resources count toward each of them.
params:
  # EKS.1 allows no public endpoint, however few addresses can reach it.
  aws-eks-endpoint-not-open: {allowRestricted: false}
controls:
  - {id: Account.1, title: Security contact registered, checkable: false}
  - {id: ACM.1, title: Certificates renewed before expiry, checkable: false}
  - id: ACM.2
    title: RSA keys of 2048 bits or more
    rules: [aws-acm-strong-key]
  - {id: APIGateway.1, title: Stages log execution}
  - {id: APIGateway.2, title: Stages present client certificates to backends}
  - {id: APIGateway.3, title: Stages traced with X-Ray}
  - id: APIGateway.4
    title: Stages behind a web ACL
    rules: [aws-waf-protects-endpoint]
  - id: APIGateway.5
    title: Cached responses encrypted
    rules: [aws-apigateway-cache-encrypted]
  - id: APIGateway.8
    title: Routes require authorization
    rules: [aws-apigateway-authorization-required]
  - id: APIGateway.9
    title: V2 stages keep access logs
    rules: [aws-apigateway-access-logs-enabled]
  - {id: AppSync.1, title: API caches encrypted on disk}
  - {id: AppSync.2, title: Resolver fields logged}
  - {id: AppSync.5, title: No API key authentication}
  - {id: AppSync.6, title: API cache traffic encrypted}
  - id: Athena.4
    title: Workgroups publish query metrics
    rules: [aws-athena-workgroup-metrics]
  - {id: AutoScaling.1, title: Balanced groups use balancer health checks}
  - id: AutoScaling.2
    title: Groups span several zones
    rules: [aws-autoscaling-multi-az]
  - id: AutoScaling.3
    title: Launch configurations demand metadata tokens
    rules: [aws-ec2-imdsv2-declared, aws-ec2-no-imdsv1]
  - id: AutoScaling.5
    title: Launch configurations give no public address
    rules: [aws-ec2-no-public-ip]
  - {id: AutoScaling.6, title: Groups mix instance types and zones}
  - {id: AutoScaling.9, title: Groups built from launch templates}
  - {id: Backup.1, title: Recovery points encrypted, checkable: false}
  - {id: CloudFront.1, title: Default root object named}
  - id: CloudFront.3
    title: Viewers must use HTTPS
    rules: [aws-cloudfront-https-only]
  - {id: CloudFront.4, title: Failover origin present}
  - id: CloudFront.5
    title: Requests logged
    rules: [aws-cloudfront-logging-enabled]
  - id: CloudFront.6
    title: Distributions behind a web ACL
    rules: [aws-waf-protects-endpoint]
  - {id: CloudFront.7, title: "Own certificate, not the default"}
  - {id: CloudFront.8, title: HTTPS served by SNI}
  - id: CloudFront.9
    title: Custom origin traffic encrypted
    rules: [aws-cloudfront-origin-encrypted]
  - id: CloudFront.10
    title: No SSLv3 to origins
    rules: [aws-cloudfront-origin-encrypted]
  - {id: CloudFront.12, title: Origin buckets exist, checkable: false}
  - id: CloudFront.13
    title: Bucket origins use access control
    rules: [aws-cloudfront-origin-access-control]
  - id: CloudFront.15
    title: Current viewer TLS policy
    rules: [aws-cloudfront-modern-tls]
  - id: CloudFront.16
    title: Lambda URL origins use access control
    rules: [aws-cloudfront-origin-access-control]
  - id: CloudTrail.1
    title: "A trail covers all regions' management events"
    rules: [aws-cloudtrail-logging-enabled, aws-cloudtrail-multi-region]
    note: "Each declared trail is judged. A missing trail, and the choice of events, are not."
  - id: CloudTrail.2
    title: Trails encrypted with a KMS key
    rules: [aws-cloudtrail-kms-key]
  - id: CloudTrail.4
    title: Trail files validated
    rules: [aws-cloudtrail-log-validation]
  - id: CloudTrail.5
    title: Trails feed CloudWatch Logs
    rules: [aws-cloudtrail-cloudwatch-logs]
  - id: CodeBuild.1
    title: No credentials in source URLs
    rules: [aws-codebuild-no-credentials-in-source-url]
  - id: CodeBuild.2
    title: No credentials in plain variables
    rules: [aws-env-no-plain-credentials]
  - id: CodeBuild.3
    title: Build logs in S3 encrypted
    rules: [aws-codebuild-output-encrypted]
  - {id: CodeBuild.4, title: Builds keep logs}
  - id: CodeBuild.7
    title: Exported reports encrypted
    rules: [aws-codebuild-output-encrypted]
  - id: Cognito.2
    title: No guest identities
    rules: [aws-cognito-no-guest-identities]
  - id: Cognito.3
    title: Strong user pool passwords
    rules: [aws-cognito-password-policy-strong]
  - {id: Config.1, title: Config records with its service-linked role, checkable: false}
  - {id: Connect.2, title: Contact flows logged}
  - id: DataFirehose.1
    title: Delivery streams encrypted
    rules: [aws-kinesis-encrypted]
  - {id: DataSync.1, title: Tasks keep logs}
  - id: DMS.1
    title: Replication instances private
    rules: [aws-dms-no-public-access]
  - id: DMS.6
    title: Replication instances take minor upgrades
    rules: [aws-data-service-auto-upgrade]
  - {id: DMS.7, title: Tasks log target activity}
  - {id: DMS.8, title: Tasks log source activity}
  - id: DMS.9
    title: Endpoints connect over SSL
    rules: [aws-dms-endpoint-tls]
  - {id: DMS.10, title: Neptune endpoints authorize through IAM}
  - {id: DMS.11, title: MongoDB endpoints authenticate}
  - id: DMS.12
    title: Redis endpoints connect over TLS
    rules: [aws-dms-endpoint-tls]
  - id: DMS.13
    title: Replication instances span zones
    rules: [aws-data-service-failover]
  - id: DocumentDB.1
    title: Cluster storage encrypted
    rules: [aws-rds-storage-encrypted]
  - id: DocumentDB.2
    title: Backups kept long enough
    rules: [aws-database-backup-retention]
  - {id: DocumentDB.3, title: Manual snapshots private, checkable: false}
  - id: DocumentDB.4
    title: Audit logs exported
    rules: [aws-rds-log-exports]
  - id: DocumentDB.5
    title: Clusters protected from deletion
    rules: [aws-database-deletion-protection]
  - id: DocumentDB.6
    title: Connections require TLS
    rules: [aws-documentdb-require-tls]
  - {id: DynamoDB.1, title: Capacity follows demand}
  - id: DynamoDB.2
    title: Point-in-time recovery on
    rules: [aws-dynamodb-point-in-time-recovery]
  - id: DynamoDB.3
    title: DAX storage encrypted
    rules: [aws-dynamodb-dax-encrypted]
  - id: DynamoDB.6
    title: Tables protected from deletion
    rules: [aws-database-deletion-protection]
  - id: DynamoDB.7
    title: DAX traffic encrypted
    rules: [aws-dynamodb-dax-encrypted]
  - {id: EC2.1, title: EBS snapshots private}
  - id: EC2.2
    title: Default security groups have no rules
    rules: [aws-vpc-default-security-group-no-rules]
  - id: EC2.3
    title: Attached volumes encrypted
    rules: [aws-ebs-volume-encrypted, aws-ec2-block-devices-encrypted]
  - {id: EC2.4, title: Long-stopped instances removed, checkable: false}
  - id: EC2.6
    title: VPCs keep flow logs
    rules: [aws-vpc-flow-logs-enabled]
  - id: EC2.7
    title: Account encrypts new volumes
    rules: [aws-ebs-default-encryption-enabled]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - id: EC2.8
    title: Instances demand metadata tokens
    rules: [aws-ec2-imdsv2-declared, aws-ec2-no-imdsv1]
  - id: EC2.9
    title: Instances have no public IPv4
    rules: [aws-ec2-no-public-ip]
  - {id: EC2.10, title: VPCs have an EC2 endpoint}
  - id: EC2.15
    title: Subnets hand out no public addresses
    rules: [aws-subnet-no-auto-public-ip]
  - {id: EC2.16, title: No unattached network ACLs}
  - {id: EC2.17, title: One network interface for each instance}
  - id: EC2.18
    title: Only approved ports open to everyone
    rules: [aws-security-group-only-authorized-open-ports]
  - id: EC2.19
    title: Risky ports closed to the internet
    rules:
      - aws-security-group-no-open-admin-port
      - aws-security-group-no-open-database-port
      - aws-security-group-no-open-high-risk-port
  - {id: EC2.20, title: Both VPN tunnels up, checkable: false}
  - id: EC2.21
    title: Network ACLs shut out SSH and RDP
    rules: [aws-network-acl-no-open-admin-port]
  - id: EC2.23
    title: Transit gateway attachments need approval
    rules: [aws-transit-gateway-no-auto-accept]
  - {id: EC2.24, title: No paravirtual instances, checkable: false}
  - id: EC2.25
    title: Launch templates give no public address
    rules: [aws-ec2-no-public-ip]
  - {id: EC2.51, title: Client VPN connections logged}
  - {id: EC2.55, title: VPCs have an ECR API endpoint}
  - {id: EC2.56, title: VPCs have a Docker registry endpoint}
  - {id: EC2.57, title: VPCs have a Systems Manager endpoint}
  - {id: EC2.58, title: VPCs have an incident contacts endpoint}
  - {id: EC2.60, title: VPCs have an Incident Manager endpoint}
  - id: EC2.170
    title: Launch templates demand metadata tokens
    rules: [aws-ec2-imdsv2-declared, aws-ec2-no-imdsv1]
  - {id: EC2.171, title: VPN tunnels logged}
  - {id: EC2.172, title: Account blocks internet gateway traffic}
  - {id: EC2.173, title: Spot fleet volumes encrypted}
  - {id: EC2.180, title: Interfaces check source and destination}
  - id: EC2.181
    title: Launch template volumes encrypted
    rules: [aws-ec2-block-devices-encrypted]
  - id: ECR.1
    title: Images scanned
    rules: [aws-ecr-image-scanning-enabled]
  - id: ECR.2
    title: Tags cannot be overwritten
    rules: [aws-ecr-immutable-tags]
  - {id: ECR.3, title: Old images expire}
  - id: ECS.1
    title: No root user on the host network
    rules: [aws-ecs-host-network-no-root]
  - id: ECS.2
    title: Services get no public address
    rules: [aws-ecs-no-public-ip]
  - id: ECS.3
    title: Host process namespace not shared
    rules: [aws-ecs-no-host-process-namespace]
  - id: ECS.4
    title: No privileged containers
    rules: [aws-ecs-no-privileged-container]
  - id: ECS.5
    title: Root filesystems read-only
    rules: [aws-ecs-read-only-root-filesystem]
  - id: ECS.8
    title: No secrets in container variables
    rules: [aws-env-no-plain-credentials]
  - id: ECS.9
    title: Containers keep logs
    rules: [aws-ecs-logging-enabled]
  - {id: ECS.10, title: Newest Fargate platform}
  - {id: ECS.12, title: Container Insights on}
  - id: ECS.16
    title: Task sets get no public address
    rules: [aws-ecs-no-public-ip]
  - id: EFS.1
    title: File data encrypted with KMS
    rules: [aws-efs-encrypted]
  - id: EFS.2
    title: File systems in a backup plan
    rules: [aws-efs-backups]
  - id: EFS.3
    title: Access points confine the directory
    rules: [aws-efs-access-point-confined]
  - id: EFS.4
    title: Access points fix the user
    rules: [aws-efs-access-point-confined]
  - {id: EFS.6, title: Mount targets avoid public subnets}
  - id: EFS.7
    title: Automatic backups on
    rules: [aws-efs-backups]
  - id: EFS.8
    title: File systems encrypted
    rules: [aws-efs-encrypted]
  - id: EKS.1
    title: API endpoint private
    rules: [aws-eks-endpoint-not-open]
  - id: EKS.2
    title: Kubernetes version supported
    rules: [aws-eks-supported-version]
  - {id: EKS.3, title: Kubernetes secrets encrypted with KMS}
  - id: EKS.8
    title: Audit log on
    rules: [aws-eks-audit-logging-enabled]
  - id: ElastiCache.1
    title: Redis backed up automatically
    rules: [aws-elasticache-backups]
  - id: ElastiCache.2
    title: Minor upgrades applied automatically
    rules: [aws-data-service-auto-upgrade]
  - id: ElastiCache.3
    title: Replication groups fail over
    rules: [aws-data-service-failover]
  - id: ElastiCache.4
    title: Replication group storage encrypted
    rules: [aws-elasticache-encrypted-at-rest]
  - id: ElastiCache.5
    title: Replication group traffic encrypted
    rules: [aws-elasticache-encrypted-in-transit]
  - id: ElastiCache.6
    title: Older Redis requires AUTH
    rules: [aws-elasticache-authentication]
  - {id: ElastiCache.7, title: "Own subnet group, not the default"}
  - {id: ElasticBeanstalk.1, title: Enhanced health reports on}
  - {id: ElasticBeanstalk.2, title: Platform updates managed}
  - {id: ElasticBeanstalk.3, title: Logs streamed to CloudWatch}
  - id: ELB.1
    title: HTTP redirected to HTTPS
    rules: [aws-elb-no-plain-http]
    note: "Looser than the control. Internal load balancers pass, and listener rules are not read."
  - {id: ELB.2, title: Classic listeners use ACM certificates}
  - id: ELB.3
    title: Classic listeners terminate TLS
    rules: [aws-elb-no-plain-http]
    note: >-
      Looser than the control. Internal load balancers, and listeners that speak plain TCP, pass.
  - id: ELB.4
    title: Invalid headers dropped
    rules: [aws-elb-drop-invalid-headers]
  - id: ELB.5
    title: Access logs kept
    rules: [aws-elb-access-logs-enabled]
  - {id: ELB.6, title: Balancers protected from deletion}
  - {id: ELB.7, title: Classic balancers drain connections}
  - {id: ELB.8, title: Classic listeners use a strong policy}
  - {id: ELB.9, title: Classic balancers spread across zones}
  - {id: ELB.10, title: Classic balancers sit in several zones}
  - id: ELB.12
    title: Application balancers mitigate desync
    rules: [aws-elb-desync-mitigation]
  - {id: ELB.13, title: Balancers sit in several zones}
  - id: ELB.14
    title: Classic balancers mitigate desync
    rules: [aws-elb-desync-mitigation]
  - id: ELB.17
    title: Listeners use a current TLS policy
    rules: [aws-elb-no-legacy-tls]
    note: >-
      Looser than the control. Any policy that needs TLS 1.2 passes, where AWS wants one of a short
      list.
  - id: ELB.18
    title: Listeners speak HTTPS or TLS
    rules: [aws-elb-no-plain-http]
    note: >-
      Looser than the control. Internal load balancers, and listeners that speak plain TCP, pass.
  - {id: EMR.1, title: Primary nodes have no public address, checkable: false}
  - id: EMR.2
    title: Account blocks public clusters
    rules: [aws-emr-block-public-access]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - id: EMR.3
    title: Security configurations encrypt storage
    rules: [aws-emr-security-configuration-encrypts]
  - id: EMR.4
    title: Security configurations encrypt traffic
    rules: [aws-emr-security-configuration-encrypts]
  - id: ES.1
    title: Domain storage encrypted
    rules: [aws-opensearch-encrypted-at-rest]
  - id: ES.2
    title: Domains inside a VPC
    rules: [aws-opensearch-in-vpc, aws-opensearch-no-public-policy]
  - id: ES.3
    title: Traffic between nodes encrypted
    rules: [aws-opensearch-node-to-node-encryption]
  - id: ES.4
    title: Error logs exported
    rules: [aws-opensearch-logging]
  - id: ES.5
    title: Audit logs exported
    rules: [aws-opensearch-logging]
  - id: ES.6
    title: Three data nodes or more
    rules: [aws-opensearch-high-availability]
  - id: ES.7
    title: Three dedicated masters or more
    rules: [aws-opensearch-high-availability]
  - id: ES.8
    title: Current TLS policy
    rules: [aws-opensearch-require-tls]
  - {id: EventBridge.3, title: Custom buses carry a policy}
  - {id: FSx.1, title: OpenZFS copies tags onward}
  - {id: FSx.2, title: Lustre copies tags to backups}
  - {id: FSx.3, title: OpenZFS spans zones}
  - {id: FSx.4, title: ONTAP spans zones}
  - {id: FSx.5, title: Windows file servers span zones}
  - {id: Glue.3, title: Machine learning transforms encrypted, checkable: false}
  - id: Glue.4
    title: Spark jobs on a supported version
    rules: [aws-glue-job-supported-version]
  - {id: GuardDuty.1, title: Detector running, checkable: false}
  - {id: GuardDuty.5, title: EKS audit logs watched}
  - {id: GuardDuty.6, title: Lambda watched}
  - {id: GuardDuty.7, title: EKS runtime watched}
  - {id: GuardDuty.8, title: EC2 scanned for malware}
  - {id: GuardDuty.9, title: RDS logins watched}
  - {id: GuardDuty.10, title: S3 watched}
  - {id: GuardDuty.11, title: Runtime watched}
  - {id: GuardDuty.12, title: ECS runtime watched}
  - {id: GuardDuty.13, title: EC2 runtime watched}
  - id: IAM.1
    title: No policy grants everything
    rules: [aws-iam-policy-no-admin]
  - id: IAM.2
    title: Users get no direct policies
    rules: [aws-iam-user-no-direct-policy]
  - {id: IAM.3, title: Access keys rotated quarterly, checkable: false}
  - {id: IAM.4, title: Root has no access key, checkable: false}
  - {id: IAM.5, title: Console users have MFA, checkable: false}
  - {id: IAM.6, title: Root has hardware MFA, checkable: false}
  - id: IAM.7
    title: Strong account password policy
    rules: [aws-iam-password-policy-strong]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - {id: IAM.8, title: Idle credentials removed, checkable: false}
  - id: IAM.21
    title: No service-wide wildcard actions
    rules: [aws-iam-policy-no-service-wildcard]
  - {id: Inspector.1, title: Instances scanned, checkable: false}
  - {id: Inspector.2, title: Images scanned, checkable: false}
  - {id: Inspector.3, title: Function code scanned, checkable: false}
  - {id: Inspector.4, title: Function packages scanned, checkable: false}
  - id: Kinesis.1
    title: Streams encrypted
    rules: [aws-kinesis-encrypted]
  - id: Kinesis.3
    title: Records kept long enough
    rules: [aws-kinesis-retention]
  - id: KMS.1
    title: Managed policies cannot decrypt with every key
    rules: [aws-iam-policy-no-read-all-data]
    note: "Stricter than the control. Reading every bucket, secret or parameter fails it too."
  - id: KMS.2
    title: Inline policies cannot decrypt with every key
    rules: [aws-iam-policy-no-read-all-data]
    note: "Stricter than the control. Reading every bucket, secret or parameter fails it too."
  - {id: KMS.3, title: No key awaits deletion, checkable: false}
  - id: KMS.5
    title: Key policies not public
    rules: [aws-kms-no-public-policy]
  - id: Lambda.1
    title: Functions not open to everyone
    rules:
      - aws-lambda-no-public-invoke
      - aws-lambda-service-permission-has-source
      - aws-lambda-url-requires-auth
  - id: Lambda.2
    title: Runtimes still supported
    rules: [aws-lambda-supported-runtime]
  - {id: Lambda.5, title: VPC functions span zones}
  - {id: Macie.1, title: Macie running, checkable: false}
  - {id: Macie.2, title: Sensitive data discovery running, checkable: false}
  - id: MQ.2
    title: ActiveMQ audit logs exported
    rules: [aws-mq-audit-logging]
  - id: MQ.3
    title: Brokers take minor upgrades
    rules: [aws-data-service-auto-upgrade]
  - id: MSK.1
    title: Traffic between brokers encrypted
    rules: [aws-msk-encrypted-in-transit]
  - id: MSK.3
    title: Connector traffic encrypted
    rules: [aws-msk-encrypted-in-transit]
  - id: MSK.4
    title: Clusters private
    rules: [aws-msk-no-public-access]
  - {id: MSK.5, title: Connectors keep logs}
  - id: MSK.6
    title: Clients must authenticate
    rules: [aws-msk-authentication]
  - id: Neptune.1
    title: Cluster storage encrypted
    rules: [aws-rds-storage-encrypted]
  - id: Neptune.2
    title: Audit logs exported
    rules: [aws-rds-log-exports]
  - {id: Neptune.3, title: Snapshots private, checkable: false}
  - id: Neptune.4
    title: Clusters protected from deletion
    rules: [aws-database-deletion-protection]
  - id: Neptune.5
    title: Backups kept long enough
    rules: [aws-database-backup-retention]
  - {id: Neptune.6, title: Snapshots encrypted, checkable: false}
  - id: Neptune.7
    title: IAM authentication on
    rules: [aws-rds-iam-authentication]
  - {id: Neptune.8, title: Tags copied to snapshots}
  - {id: NetworkFirewall.2, title: Firewalls keep logs}
  - {id: NetworkFirewall.3, title: Policies hold a rule group}
  - {id: NetworkFirewall.4, title: Unmatched packets dropped or forwarded}
  - {id: NetworkFirewall.5, title: Unmatched fragments dropped or forwarded}
  - {id: NetworkFirewall.6, title: Stateless groups hold rules}
  - {id: NetworkFirewall.9, title: Firewalls protected from deletion}
  - {id: NetworkFirewall.10, title: Firewall subnets protected from change}
  - id: Opensearch.1
    title: Domain storage encrypted
    rules: [aws-opensearch-encrypted-at-rest]
  - id: Opensearch.2
    title: Domains inside a VPC
    rules: [aws-opensearch-in-vpc, aws-opensearch-no-public-policy]
  - id: Opensearch.3
    title: Traffic between nodes encrypted
    rules: [aws-opensearch-node-to-node-encryption]
  - id: Opensearch.4
    title: Error logs exported
    rules: [aws-opensearch-logging]
  - id: Opensearch.5
    title: Audit logs exported
    rules: [aws-opensearch-logging]
  - id: Opensearch.6
    title: Three data nodes or more
    rules: [aws-opensearch-high-availability]
  - id: Opensearch.7
    title: Fine-grained access control on
    rules: [aws-opensearch-fine-grained-access]
  - id: Opensearch.8
    title: Current TLS policy
    rules: [aws-opensearch-require-tls]
  - id: Opensearch.10
    title: Service software up to date
    rules: [aws-data-service-auto-upgrade]
    note: Automatic updates must be on. The running version is not known.
  - {id: PCA.1, title: Root authority kept disabled}
  - id: RDS.1
    title: Snapshots private
    rules: [aws-rds-snapshot-not-public]
  - id: RDS.2
    title: Instances private
    rules: [aws-rds-no-public-access]
  - id: RDS.3
    title: Instance storage encrypted
    rules: [aws-rds-storage-encrypted]
    note: >-
      Looser than the control. Replicas and restored instances pass, since their source decides.
  - {id: RDS.4, title: Snapshots encrypted, checkable: false}
  - id: RDS.5
    title: Instances span zones
    rules: [aws-rds-multi-az]
  - id: RDS.6
    title: Enhanced monitoring on
    rules: [aws-rds-enhanced-monitoring]
  - id: RDS.7
    title: Clusters protected from deletion
    rules: [aws-database-deletion-protection]
  - id: RDS.8
    title: Instances protected from deletion
    rules: [aws-database-deletion-protection]
  - id: RDS.9
    title: Instance logs exported
    rules: [aws-rds-log-exports]
  - id: RDS.10
    title: Instances accept IAM authentication
    rules: [aws-rds-iam-authentication]
  - id: RDS.11
    title: Instances backed up automatically
    rules: [aws-database-backup-retention]
  - id: RDS.12
    title: Clusters accept IAM authentication
    rules: [aws-rds-iam-authentication]
  - id: RDS.13
    title: Instances take minor upgrades
    rules: [aws-rds-auto-minor-upgrade]
  - {id: RDS.14, title: Aurora can backtrack}
  - id: RDS.15
    title: Clusters span zones
    rules: [aws-rds-multi-az]
  - {id: RDS.16, title: Aurora copies tags to snapshots}
  - {id: RDS.17, title: Instances copy tags to snapshots}
  - id: RDS.19
    title: Subscriptions cover critical cluster events
    rules: [aws-rds-event-subscription-categories]
  - id: RDS.20
    title: Subscriptions cover critical instance events
    rules: [aws-rds-event-subscription-categories]
  - id: RDS.21
    title: Subscriptions cover parameter group events
    rules: [aws-rds-event-subscription-categories]
  - id: RDS.22
    title: Subscriptions cover security group events
    rules: [aws-rds-event-subscription-categories]
  - {id: RDS.23, title: Port other than the default}
  - id: RDS.24
    title: Cluster administrator renamed
    rules: [aws-database-no-default-admin-name]
  - id: RDS.25
    title: Instance administrator renamed
    rules: [aws-database-no-default-admin-name]
  - id: RDS.27
    title: Cluster storage encrypted
    rules: [aws-rds-storage-encrypted]
    note: >-
      Looser than the control. Aurora clusters, replicas and restored databases pass whatever they
      declare.
  - id: RDS.34
    title: Aurora MySQL audit logs exported
    rules: [aws-rds-log-exports]
  - id: RDS.35
    title: Clusters take minor upgrades
    rules: [aws-rds-auto-minor-upgrade]
  - id: RDS.36
    title: PostgreSQL logs exported
    rules: [aws-rds-log-exports]
  - id: RDS.37
    title: Aurora PostgreSQL logs exported
    rules: [aws-rds-log-exports]
  - id: RDS.40
    title: SQL Server logs exported
    rules: [aws-rds-log-exports]
  - id: RDS.41
    title: SQL Server requires TLS
    rules: [aws-rds-require-tls]
  - id: RDS.42
    title: MariaDB logs exported
    rules: [aws-rds-log-exports]
  - id: RDS.43
    title: Proxies require TLS
    rules: [aws-rds-proxy-require-tls]
  - id: RDS.44
    title: MariaDB requires TLS
    rules: [aws-rds-require-tls]
  - {id: RDS.45, title: Aurora MySQL auditing on}
  - {id: RDS.46, title: Instances avoid internet-routed subnets}
  - {id: RDS.47, title: PostgreSQL clusters copy tags to snapshots}
  - {id: RDS.48, title: MySQL clusters copy tags to snapshots}
  - id: Redshift.1
    title: Clusters private
    rules: [aws-redshift-no-public-access]
  - id: Redshift.2
    title: Connections require TLS
    rules: [aws-redshift-require-tls]
  - id: Redshift.3
    title: Snapshots taken automatically
    rules: [aws-database-backup-retention]
  - id: Redshift.4
    title: Audit logs kept
    rules: [aws-redshift-audit-logging]
  - id: Redshift.6
    title: Major upgrades applied automatically
    rules: [aws-data-service-auto-upgrade]
  - id: Redshift.7
    title: Traffic routed through the VPC
    rules: [aws-redshift-enhanced-vpc-routing]
  - id: Redshift.8
    title: Administrator renamed
    rules: [aws-database-no-default-admin-name]
  - id: Redshift.10
    title: Cluster storage encrypted
    rules: [aws-redshift-encrypted]
  - {id: Redshift.15, title: Cluster port closed to the internet}
  - id: Redshift.18
    title: Clusters span zones
    rules: [aws-data-service-failover]
  - id: RedshiftServerless.1
    title: Traffic routed through the VPC
    rules: [aws-redshift-enhanced-vpc-routing]
  - id: RedshiftServerless.2
    title: Connections require TLS
    rules: [aws-redshift-require-tls]
  - id: RedshiftServerless.3
    title: Workgroups private
    rules: [aws-redshift-no-public-access]
  - id: RedshiftServerless.5
    title: Administrator renamed
    rules: [aws-database-no-default-admin-name]
  - id: RedshiftServerless.6
    title: Logs exported
    rules: [aws-redshift-audit-logging]
  - id: Route53.2
    title: Public zones log queries
    rules: [aws-route53-query-logging-enabled]
  - id: S3.1
    title: Account blocks public access
    rules: [aws-s3-block-public-access]
    note: >-
      A sound block on a bucket or an access point counts as a pass too. A missing account-wide
      block is not reported.
  - id: S3.2
    title: Buckets not readable by everyone
    rules: [aws-bucket-no-public-acl, aws-s3-no-public-read-policy]
  - id: S3.3
    title: Buckets not writable by everyone
    rules: [aws-s3-no-public-write-policy]
    note: Only policies are judged here. A public ACL fails S3.2.
  - id: S3.5
    title: Requests must use TLS
    rules: [aws-s3-require-tls]
  - {id: S3.6, title: Other accounts cannot administer buckets}
  - id: S3.8
    title: Buckets block public access
    rules: [aws-s3-block-public-access]
    note: >-
      Each declared block is judged. A bucket with none passes, since new buckets block public
      access.
  - id: S3.9
    title: Bucket access logged
    rules: [aws-s3-access-logging]
  - id: S3.12
    title: No ACLs for granting access
    rules: [aws-s3-no-acls]
  - id: S3.13
    title: Buckets have lifecycle rules
    rules: [aws-s3-lifecycle]
  - id: S3.19
    title: Access points block public access
    rules: [aws-s3-block-public-access]
  - id: S3.24
    title: Multi-region access points block public access
    rules: [aws-s3-block-public-access]
  - id: S3.25
    title: Directory buckets have lifecycle rules
    rules: [aws-s3-lifecycle]
  - id: SageMaker.1
    title: Notebooks have no direct internet
    rules: [aws-sagemaker-notebook-private-network]
  - id: SageMaker.2
    title: Notebooks inside your VPC
    rules: [aws-sagemaker-notebook-private-network]
  - id: SageMaker.3
    title: Notebook users not root
    rules: [aws-sagemaker-notebook-no-root-access]
  - {id: SageMaker.4, title: Endpoint variants run several instances}
  - {id: SageMaker.5, title: Models isolated from the network}
  - {id: SageMaker.8, title: Notebook platform supported}
  - id: SecretsManager.1
    title: Secrets rotate automatically
    rules: [aws-secrets-manager-rotation]
  - {id: SecretsManager.2, title: Rotations succeed, checkable: false}
  - {id: SecretsManager.3, title: Idle secrets removed, checkable: false}
  - id: SecretsManager.4
    title: Secrets rotated often enough
    rules: [aws-secrets-manager-rotation]
    note: "The schedule is judged, and not whether a rotation has taken place."
  - {id: ServiceCatalog.1, title: Portfolios shared inside the organization only}
  - id: SNS.4
    title: Topic policies not public
    rules: [aws-sns-no-public-policy]
  - id: SQS.1
    title: Queues encrypted
    rules: [aws-sqs-encrypted]
  - id: SQS.3
    title: Queue policies not public
    rules: [aws-sqs-no-public-policy]
  - {id: SSM.1, title: Instances enrolled in Systems Manager, checkable: false}
  - {id: SSM.2, title: Instances pass patch checks, checkable: false}
  - {id: SSM.3, title: Instances pass association checks, checkable: false}
  - id: SSM.4
    title: Documents private
    rules: [aws-ssm-document-not-public]
  - {id: SSM.6, title: Automation logs to CloudWatch}
  - id: SSM.7
    title: Account blocks public document sharing
    rules: [aws-ssm-block-public-sharing]
    note: Only a declared setting is judged; one that the code leaves out is not reported.
  - {id: StepFunctions.1, title: State machines keep logs}
  - {id: Transfer.2, title: No plain FTP}
  - {id: Transfer.3, title: Connectors keep logs}
  - {id: WAF.1, title: Classic global ACLs keep logs}
  - {id: WAF.2, title: Classic regional rules hold conditions}
  - {id: WAF.3, title: Classic regional groups hold rules}
  - {id: WAF.4, title: Classic regional ACLs hold rules}
  - {id: WAF.6, title: Classic global rules hold conditions}
  - {id: WAF.7, title: Classic global groups hold rules}
  - {id: WAF.8, title: Classic global ACLs hold rules}
  - id: WAF.10
    title: Web ACLs hold rules
    rules: [aws-waf-web-acl-has-rules]
  - {id: WAF.12, title: Rules publish metrics}
  - {id: WorkSpaces.1, title: User volumes encrypted}
  - {id: WorkSpaces.2, title: Root volumes encrypted}
