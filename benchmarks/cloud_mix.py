"""A seeded export of a company's mix of clouds: half AWS, then Kubernetes, Google Cloud, Azure."""

import json

from .stacks import CLUSTER, VIOLATING_SHARE, Estate

ACCOUNT = "111122223333"


class CloudMix(Estate):
    """Services of 40 resources. They are sound, but for one mistake in fifty of a few kinds.

    Each has one ACL and one identity, so that the peers' two rules have something to find.
    """

    def __init__(self, size):
        super().__init__(size)
        if size < len(self.resources):
            # A small stack has some of each cloud too.
            self.resources = self.resources[:: len(self.resources) // size][:size]
            self.violators &= {each["urn"] for each in self.resources}

    def _add_service(self, name):
        self._add_acl(name, self._add(CLUSTER, name, self._cluster(name)))
        self._add_identity(name)
        self._add_aws_network(name)
        self._add_aws_storage(name)
        self._add_aws_compute(name)
        self._add_kubernetes(name)
        self._add_google(name)
        self._add_azure(name)

    def _slips(self):
        return self.random.random() < VIOLATING_SHARE

    def _aws(self, token, name, inputs, **links):
        """`links` gives, by input, the resource whose id it holds."""
        inputs = inputs | {field: each["id"] for field, each in links.items()}
        depends_on = {field: [each["urn"]] for field, each in links.items()}
        return self._add(f"aws:{token}", name, inputs | {"region": "eu-west-1"}, depends_on)

    def _tagged(self, inputs):
        tags = self._tags()
        return inputs | {"tags": tags, "tagsAll": tags}

    def _add_aws_network(self, name):
        vpc = self._aws("ec2/vpc:Vpc", name, self._tagged({"cidrBlock": "10.0.0.0/16"}))
        routes = self._aws("ec2/routeTable:RouteTable", name, self._tagged({}), vpcId=vpc)
        for index, zone in enumerate("ab"):
            block = {"cidrBlock": f"10.0.{index}.0/24", "availabilityZone": f"eu-west-1{zone}"}
            subnet = self._aws("ec2/subnet:Subnet", name + zone, self._tagged(block), vpcId=vpc)
            token = "ec2/routeTableAssociation:RouteTableAssociation"
            self._aws(token, name + zone, {}, subnetId=subnet, routeTableId=routes)
        self._add(*self._security_group(name))
        source = "0.0.0.0/0" if self._slips() else "10.0.0.0/16"
        rule = {"ipProtocol": "tcp", "fromPort": 5432, "toPort": 5432, "cidrIpv4": source}
        self._aws("vpc/securityGroupIngressRule:SecurityGroupIngressRule", name, rule)
        self._aws("route53/record:Record", name, {"name": name, "records": [self._address()]})

    def _add_aws_storage(self, name):
        bucket = self._aws("s3/bucket:Bucket", name, self._tagged({"bucket": name}))
        flags = "blockPublicAcls", "blockPublicPolicy", "ignorePublicAcls", "restrictPublicBuckets"
        token = "s3/bucketPublicAccessBlock:BucketPublicAccessBlock"
        self._aws(token, name, dict.fromkeys(flags, True), bucket=bucket)
        reader = {"AWS": f"arn:aws:iam::{ACCOUNT}:role/{name}"}
        policy = _policy(Principal=reader, Action="s3:GetObject", Resource=f"arn:aws:s3:::{name}/*")
        self._aws("s3/bucketPolicy:BucketPolicy", name, {"policy": policy}, bucket=bucket)
        database = {
            "engine": "postgres",
            "instanceClass": "db.m6g.large",
            "allocatedStorage": 100,
            "storageEncrypted": True,
            "backupRetentionPeriod": 14,
            "manageMasterUserPassword": True,
            "publiclyAccessible": self._slips(),
        }
        self._aws("rds/instance:Instance", name, self._tagged(database))
        self._aws("sqs/queue:Queue", name, self._tagged({"name": name}))

    def _add_aws_compute(self, name):
        trust = _policy(Principal={"Service": "lambda.amazonaws.com"}, Action="sts:AssumeRole")
        role = self._aws("iam/role:Role", name, self._tagged({"assumeRolePolicy": trust}))
        actions = "*" if self._slips() else ["sqs:SendMessage", "sqs:GetQueueUrl"]
        grant = _policy(Action=actions, Resource=f"arn:aws:sqs:eu-west-1:{ACCOUNT}:{name}")
        self._aws("iam/rolePolicy:RolePolicy", name, {"policy": grant}, role=role)
        managed = {"policyArn": "arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"}
        self._aws("iam/rolePolicyAttachment:RolePolicyAttachment", name, managed, role=role)
        variables = {"QUEUE_NAME": name, "LOG_LEVEL": "info"}
        function = {"runtime": "python3.13", "environment": {"variables": variables}}
        self._aws("lambda/function:Function", name, self._tagged(function), role=role)
        self._aws("cloudwatch/logGroup:LogGroup", name, self._tagged({"retentionInDays": 365}))
        machine = {
            "instanceType": "m7g.large",
            "metadataOptions": {"httpTokens": "required"},
            "rootBlockDevice": {"encrypted": True, "volumeSize": 40},
        }
        self._aws("ec2/instance:Instance", name, self._tagged(machine))

    def _add_kubernetes(self, name):
        labels = {"app": name}
        container = {
            "name": "app",
            "image": f"registry.example.com/{name}:1.4.2",
            "ports": [{"containerPort": 8080}],
            "env": [{"name": "PORT", "value": "8080"}, {"name": "SERVICE", "value": name}],
            "resources": {"limits": {"cpu": "500m", "memory": "256Mi"}},
            "securityContext": {"privileged": self._slips(), "runAsNonRoot": True},
        }
        template = {"metadata": {"labels": labels}, "spec": {"containers": [container]}}
        workload = {"replicas": 2, "selector": {"matchLabels": labels}, "template": template}
        for version, kind, body in (
            ("apps/v1", "Deployment", {"spec": workload}),
            ("v1", "Service", {"spec": {"selector": labels, "ports": [{"port": 80}]}}),
            ("v1", "ConfigMap", {"data": {"settings.ini": f"[app]\nname = {name}\n"}}),
            ("v1", "ServiceAccount", {}),
            ("v1", "Namespace", {}),
        ):
            head = {
                "apiVersion": version,
                "kind": kind,
                "metadata": {"name": name, "labels": labels},
            }
            group = version if "/" in version else f"core/{version}"
            self._add(f"kubernetes:{group}:{kind}", name, head | body)

    def _add_google(self, name):
        self._add(*self._firewall(name))
        self._add("gcp:serviceaccount/account:Account", name, {"accountId": name})
        email = f"{name}@shop.iam.gserviceaccount.com"
        bucket = {"name": name, "location": "EU", "uniformBucketLevelAccess": True}
        self._add("gcp:storage/bucket:Bucket", name, bucket)
        member = "allUsers" if self._slips() else f"serviceAccount:{email}"
        grant = {"bucket": name, "role": "roles/storage.objectViewer", "member": member}
        self._add("gcp:storage/bucketIAMMember:BucketIAMMember", name, grant)
        grant = {
            "project": "shop",
            "role": "roles/logging.logWriter",
            "member": f"serviceAccount:{email}",
        }
        self._add("gcp:projects/iAMMember:IAMMember", name, grant)
        machine = {
            "machineType": "e2-medium",
            "networkInterfaces": [{"subnetwork": "apps"}],
            "serviceAccount": {"email": email, "scopes": ["cloud-platform"]},
        }
        self._add("gcp:compute/instance:Instance", name, machine)

    def _add_azure(self, name):
        place = {"resourceGroupName": name, "location": "westeurope", "tags": self._tags()}
        self._add("azure-native:resources:ResourceGroup", name, place)
        account = {
            "kind": "StorageV2",
            "sku": {"name": "Standard_GRS"},
            "minimumTlsVersion": "TLS1_2",
            "allowBlobPublicAccess": False,
            "networkRuleSet": {"defaultAction": "Deny"},
        }
        self._add("azure-native:storage:StorageAccount", name, place | account)
        container = {"accountName": name, "publicAccess": "Blob" if self._slips() else "None"}
        self._add("azure-native:storage:BlobContainer", name, container)
        rule = {"direction": "Inbound", "access": "Allow", "protocol": "Tcp", "priority": 100}
        rule |= {"sourceAddressPrefix": "*", "destinationPortRange": "443"}
        group = place | {"securityRules": [rule]}
        self._add("azure-native:network:NetworkSecurityGroup", name, group)
        network = place | {"addressSpace": {"addressPrefixes": ["10.1.0.0/16"]}}
        self._add("azure-native:network:VirtualNetwork", name, network)
        self._add("azure-native:network:Subnet", name, {"addressPrefix": "10.1.0.0/24"})


def _policy(**statement):
    return json.dumps({"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]})
