description: Scaleway Kubernetes, databases, Redis, security groups and buckets.
strictTypes: true
types:
  K8sAcl: ["scaleway:kubernetes/acl:Acl"]
  K8sCluster:
    - scaleway:kubernetes/cluster:Cluster
    - scaleway:index/kubernetesCluster:KubernetesCluster
  DatabaseAcl:
    - scaleway:databases/acl:Acl
    - scaleway:index/databaseAcl:DatabaseAcl
  Redis:
    - scaleway:redis/cluster:Cluster
    - scaleway:index/redisCluster:RedisCluster
  SecurityGroup:
    - scaleway:instance/securityGroup:SecurityGroup
    - scaleway:index/instanceSecurityGroup:InstanceSecurityGroup
  SecurityGroupRules:
    - scaleway:instance/securityGroupRules:SecurityGroupRules
    - scaleway:index/instanceSecurityGroupRules:InstanceSecurityGroupRules
  Bucket:
    - scaleway:object/bucket:Bucket
    - scaleway:index/objectBucket:ObjectBucket
  BucketAcl:
    - scaleway:object/bucketAcl:BucketAcl
    - scaleway:index/objectBucketAcl:ObjectBucketAcl
variables:
  - name: aclIsClosed
    expression: "!has(self.aclRules) || !coversInternet(self.aclRules.map(rule, rule.?ip))"
  - name: aclHasOpenRange
    expression: >-
      self.?aclRules.orValue([]).exists(rule, isKnown(rule.?ip) && coversInternet(rule.?ip))
