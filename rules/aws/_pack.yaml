description: >-
  AWS through the `aws` provider. The rules that block an open security group, bucket, IAM policy
  or database read `aws-native` too.
subfolders: true
strictTypes: true
types:
  # Each type that takes `tags` and inherits the provider's `defaultTags`.
  Taggable: {file: taggable.txt}

  # Compute
  Instance: ["aws:ec2/instance:Instance", "aws:ec2/spotInstanceRequest:SpotInstanceRequest"]
  LaunchTemplate: ["aws:ec2/launchTemplate:LaunchTemplate"]
  LaunchConfiguration: ["aws:ec2/launchConfiguration:LaunchConfiguration"]
  Machine: [Instance, LaunchTemplate, LaunchConfiguration]
  InstanceMetadataDefaults: ["aws:ec2/instanceMetadataDefaults:InstanceMetadataDefaults"]
  EncryptionByDefault: ["aws:ebs/encryptionByDefault:EncryptionByDefault"]
  Function: ["aws:lambda/function:Function"]
  TaskDefinition: ["aws:ecs/taskDefinition:TaskDefinition"]
  BuildProject: ["aws:codebuild/project:Project"]
  RegistryScanning: ["aws:ecr/registryScanningConfiguration:RegistryScanningConfiguration"]

  # Networks
  Vpc: ["aws:ec2/vpc:Vpc", "aws:ec2/defaultVpc:DefaultVpc"]
  FlowLog: ["aws:ec2/flowLog:FlowLog"]
  SecurityGroup:
    - aws:ec2/securityGroup:SecurityGroup
    - aws:ec2/defaultSecurityGroup:DefaultSecurityGroup
  DefaultSecurityGroup: ["aws:ec2/defaultSecurityGroup:DefaultSecurityGroup"]
  GroupRule: ["aws:ec2/securityGroupRule:SecurityGroupRule"]
  IngressRule: ["aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule"]
  EgressRule: ["aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule"]
  NetworkAcl: ["aws:ec2/networkAcl:NetworkAcl", "aws:ec2/defaultNetworkAcl:DefaultNetworkAcl"]
  NetworkAclRule: ["aws:ec2/networkAclRule:NetworkAclRule"]
  LoadBalancer: ["aws:lb/loadBalancer:LoadBalancer", "aws:alb/loadBalancer:LoadBalancer"]
  ClassicLoadBalancer: ["aws:elb/loadBalancer:LoadBalancer"]
  Listener: ["aws:lb/listener:Listener", "aws:alb/listener:Listener"]
  Distribution: ["aws:cloudfront/distribution:Distribution"]
  LogDeliverySource: ["aws:cloudwatch/logDeliverySource:LogDeliverySource"]
  RestStage: ["aws:apigateway/stage:Stage"]
  WebAclAssociation:
    - aws:wafv2/webAclAssociation:WebAclAssociation
    - aws:wafregional/webAclAssociation:WebAclAssociation
  WebAclRule:
    - aws:wafv2/webAclRule:WebAclRule
    - aws:wafv2/webAclRuleGroupAssociation:WebAclRuleGroupAssociation

  # IAM
  Role: ["aws:iam/role:Role"]
  Policy: ["aws:iam/policy:Policy"]

  # Storage
  Bucket: ["aws:s3/bucket:Bucket", "aws:s3/bucketV2:BucketV2"]
  AnyBucket: [Bucket, "aws:s3/directoryBucket:DirectoryBucket"]
  BucketAcl: ["aws:s3/bucketAcl:BucketAcl", "aws:s3/bucketAclV2:BucketAclV2"]
  BucketPolicy: ["aws:s3/bucketPolicy:BucketPolicy"]
  BucketLogging: ["aws:s3/bucketLogging:BucketLogging", "aws:s3/bucketLoggingV2:BucketLoggingV2"]
  BucketVersioning:
    - aws:s3/bucketVersioning:BucketVersioning
    - aws:s3/bucketVersioningV2:BucketVersioningV2
  BucketLifecycle:
    - aws:s3/bucketLifecycleConfiguration:BucketLifecycleConfiguration
    - aws:s3/bucketLifecycleConfigurationV2:BucketLifecycleConfigurationV2
  PublicAccessBlock: ["aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock"]
  NativeS3PolicyHolder:
    - aws-native:s3:BucketPolicy
    - aws-native:s3:AccessPoint
    - aws-native:s3:MultiRegionAccessPointPolicy
  EfsBackupPolicy: ["aws:efs/backupPolicy:BackupPolicy"]
  SecretRotation: ["aws:secretsmanager/secretRotation:SecretRotation"]

  # Databases, caches and streams
  DbInstance: ["aws:rds/instance:Instance"]
  DbCluster: ["aws:rds/cluster:Cluster"]
  DbClusterInstance: ["aws:rds/clusterInstance:ClusterInstance"]
  NeptuneCluster: ["aws:neptune/cluster:Cluster"]
  RedshiftCluster: ["aws:redshift/cluster:Cluster"]
  RedshiftNamespace: ["aws:redshiftserverless/namespace:Namespace"]
  RedshiftWorkgroup: ["aws:redshiftserverless/workgroup:Workgroup"]
  CacheCluster: ["aws:elasticache/cluster:Cluster"]
  ReplicationGroup: ["aws:elasticache/replicationGroup:ReplicationGroup"]
  SearchDomain: ["aws:opensearch/domain:Domain", "aws:elasticsearch/domain:Domain"]
  SearchDomainPolicy:
    - aws:opensearch/domainPolicy:DomainPolicy
    - aws:elasticsearch/domainPolicy:DomainPolicy
  KafkaCluster: ["aws:msk/cluster:Cluster"]

subjects:
  # A security group's inbound rules, inline or as resources. A GroupRule may be an outbound one.
  ingressRule:
    SecurityGroup: [{path: "ingress[*]", name: entry}]
    GroupRule: [{path: self, name: rule}]
    IngressRule: [{path: self, name: rule}]
    aws-native:ec2:SecurityGroup: [{path: "securityGroupIngress[*]", name: entry}]
    aws-native:ec2:SecurityGroupIngress: [{path: self, name: rule}]

  # The containers of ECS tasks. ECS takes their keys in any case, so read them with anyCase().
  container:
    TaskDefinition: ["containerDefinitions.optionalJson()[*]"]

  # The values of a map of variables, or the objects of a list of them.
  environmentVariable:
    Function: [environment.variables.*]
    TaskDefinition: ['containerDefinitions.optionalJson()[*].anyCase("environment")[*]']
    BuildProject: ["environment.environmentVariables[*]"]
    aws:apprunner/service:Service:
      - sourceConfiguration.imageRepository.imageConfiguration.runtimeEnvironmentVariables.*
      - sourceConfiguration.codeRepository.codeConfiguration.codeConfigurationValues.runtimeEnvironmentVariables.*

  # The statements that say what a role, user or group may do.
  identityStatement: &identity
    Policy: &policy ["policy.statements()[*]"]
    Role: ["inlinePolicies[*].policy.statements()[*]"]
    aws:iam/rolePolicy:RolePolicy: *policy
    aws:iam/userPolicy:UserPolicy: *policy
    aws:iam/groupPolicy:GroupPolicy: *policy
    aws:ssoadmin/permissionSetInlinePolicy:PermissionSetInlinePolicy:
      - inlinePolicy.statements()[*]
    aws-native:iam:ManagedPolicy: &policyDocument ["policyDocument.statements()[*]"]
    aws-native:iam:RolePolicy: *policyDocument
    aws-native:iam:UserPolicy: *policyDocument
    aws-native:iam:GroupPolicy: *policyDocument
    aws-native:iam:Role: &policies ["policies[*].policyDocument.statements()[*]"]
    aws-native:iam:User: *policies
    aws-native:iam:Group: *policies
    aws-native:sso:PermissionSet: ["inlinePolicy.statements()[*]"]

  # The statements that say who may assume a role.
  trustStatement:
    Role: ["assumeRolePolicy.statements()[*]"]
    aws-native:iam:Role: ["assumeRolePolicyDocument.statements()[*]"]

  # The statements that say who may use a resource.
  resourceStatement: &resource
    Bucket: *policy
    BucketPolicy: *policy
    SearchDomain: ["accessPolicies.statements()[*]"]
    SearchDomainPolicy: ["accessPolicies.statements()[*]"]
    aws:backup/vaultPolicy:VaultPolicy: *policy
    aws:cloudwatch/logDestinationPolicy:LogDestinationPolicy: ["accessPolicy.statements()[*]"]
    aws:cloudwatch/logResourcePolicy:LogResourcePolicy: *policyDocument
    aws:dynamodb/resourcePolicy:ResourcePolicy: *policy
    aws:ecr/registryPolicy:RegistryPolicy: *policy
    aws:ecr/repositoryPolicy:RepositoryPolicy: *policy
    aws:glacier/vault:Vault: ["accessPolicy.statements()[*]"]
    aws:glacier/vaultLock:VaultLock: *policy
    aws:glue/resourcePolicy:ResourcePolicy: *policy
    aws:kinesis/resourcePolicy:ResourcePolicy: *policy
    aws:kms/externalKey:ExternalKey: *policy
    aws:kms/key:Key: *policy
    aws:kms/keyPolicy:KeyPolicy: *policy
    aws:kms/replicaExternalKey:ReplicaExternalKey: *policy
    aws:kms/replicaKey:ReplicaKey: *policy
    aws:msk/clusterPolicy:ClusterPolicy: *policy
    aws:s3/accessPoint:AccessPoint: *policy
    aws:s3control/accessPointPolicy:AccessPointPolicy: *policy
    aws:secretsmanager/secret:Secret: *policy
    aws:secretsmanager/secretPolicy:SecretPolicy: *policy
    aws:sns/topic:Topic: *policy
    aws:sns/topicPolicy:TopicPolicy: *policy
    aws:sqs/queue:Queue: *policy
    aws:sqs/queuePolicy:QueuePolicy: *policy
    aws-native:s3:AccessPoint: *policy
    aws-native:s3:BucketPolicy: *policyDocument
    aws-native:s3:MultiRegionAccessPointPolicy: *policy

  # All three kinds of statement.
  statement:
    <<: [*identity, *resource]
    Role: ["inlinePolicies[*].policy.statements()[*]", "assumeRolePolicy.statements()[*]"]
    aws-native:iam:Role:
      - policies[*].policyDocument.statements()[*]
      - assumeRolePolicyDocument.statements()[*]

params:
  # The condition keys that keep strangers out. Any caller can meet a condition on kms:ViaService,
  # aws:SecureTransport or aws:Referer.
  limitKeys:
    - aws:PrincipalAccount
    - aws:PrincipalArn
    - aws:PrincipalOrgID
    - aws:PrincipalOrgPaths
    - aws:PrincipalServiceName
    - aws:SourceAccount
    - aws:SourceArn
    - aws:SourceOrgID
    - aws:SourceOrgPaths
    - aws:SourceOwner
    - aws:SourceVpc
    - aws:SourceVpce
    - aws:userid
    - kms:CallerAccount
    - s3:DataAccessPointAccount
    - s3:DataAccessPointArn
    - sns:Endpoint

variables:
  # Of a rule of a security group or a network ACL
  - name: protocol
    expression: item.?protocol.or(item.?ipProtocol).orValue('').lowerAscii()
  - name: isAnyProtocol
    expression: variables.protocol in ['-1', 'all']
  - name: isTcp
    expression: variables.protocol in ['tcp', '6']
  - name: isOpenIngress
    expression: >-
      resource.type.startsWith('aws-native:')
      ? coversInternet(item.?cidrIp) || coversInternet(item.?cidrIpv6)
      : resource.type.endsWith('IngressRule') ? coversInternet([item.?cidrIpv4, item.?cidrIpv6])
      : (resource.type.endsWith('Group') || item.?type.orValue('') == 'ingress') &&
        coversInternet(item.?cidrBlocks.orValue([]) + item.?ipv6CidrBlocks.orValue([]))

  # Of a policy's statement
  - name: allows
    expression: item.?Effect.orValue('') == 'Allow'
  - name: alwaysAllows
    expression: variables.allows && size(item.?Condition.orValue({})) == 0
  - name: onAnyResource
    expression: isSet(item.?NotResource) || '*' in item.?Resource.orValue([])
  - name: federated
    expression: item.?Principal.Federated.orValue([])
  - name: policyIsPublic
    expression: >-
      isPublicPolicy(self.?policy.or(self.?policyDocument).or(self.?accessPolicy)
        .or(self.?accessPolicies).or(self.?assumeRolePolicy).or(self.?assumeRolePolicyDocument),
        params.limitKeys)
  - name: isPublicStatement
    expression: >-
      variables.allows && item.isForAnyone() && !item.hasLimit(params.limitKeys) &&
      variables.policyIsPublic

  # Of a managed policy. As a permissions boundary it grants nothing.
  - name: isBoundary
    expression: >-
      resource.type in ['aws:iam/policy:Policy', 'aws-native:iam:ManagedPolicy'] &&
      indexByEach(['Role', 'aws:iam/user:User', 'aws-native:iam:Role', 'aws-native:iam:User'], r,
        has(r.inputs.permissionsBoundary),
        dependenciesOf(r.inputs.permissionsBoundary, ['Policy', 'aws-native:iam:ManagedPolicy']))
      .has(resource)
  - name: isAttached
    expression: >-
      isSet(self.?roles) || isSet(self.?users) || isSet(self.?groups) ||
      indexByEach(['aws:*', 'aws-native:*'], r,
        has(r.inputs.policyArn) || has(r.inputs.policyArns) || has(r.inputs.managedPolicyArns),
        dependenciesOf(r.inputs.?policyArn, '*') + dependenciesOf(r.inputs.?policyArns, '*') +
        dependenciesOf(r.inputs.?managedPolicyArns, '*')).has(resource)
  - name: isOnlyBoundary
    expression: variables.isBoundary && !variables.isAttached

  # Of an S3 ACL, and of a grantee's URI
  - name: isPublicAcl
    expression: item in ['public-read', 'public-read-write', 'authenticated-read']
  - name: isPublicGroup
    expression: item.endsWith('/AllUsers') || item.endsWith('/AuthenticatedUsers')

  # Of an ECS container
  - name: containerName
    expression: item.anyCase('name').orValue('A container')

  # Of a resource
  - name: hasInlineLogging
    expression: >-
      self.?loggings.orValue([]).exists(each, isSet(each.?targetBucket)) ||
      isSet(self.?logging.targetBucket)
  - name: hasBucketLogging
    expression: >-
      anyLinked('BucketLogging', logging,
        names(logging.inputs.?bucket, resource, self.?bucket, 'AnyBucket'))
  - name: regionEncryptsVolumes
    expression: >-
      indexBy('EncryptionByDefault', setting, setting.inputs.?enabled.orValue(true),
        setting.inputs.?region).has(self.?region)
  - name: balancesHttp
    expression: self.?loadBalancerType.orValue('') in ['', 'application']
  - name: engine
    expression: self.?engine.orValue('')
  - name: isAuroraCluster
    expression: resource.type == 'aws:rds/cluster:Cluster' && variables.engine.startsWith('aurora')
  - name: followsPrimaryCache
    expression: isSet(self.?globalReplicationGroupId)
