"""Seeded stack exports that look like a real estate: many services of ten resources each."""

import json
import random
import uuid

ACL = "scaleway:kubernetes/acl:Acl"
CLUSTER = "scaleway:kubernetes/cluster:Cluster"
IDENTITY = "cpln:index/identity:Identity"
VIOLATING_SHARE = 0.02
_PREFIX = "urn:pulumi:prod::estate::"
_STAMP = "2026-03-14T09:26:53.589793238Z"


class Estate:
    """Two in five resources are ACLs or identities, of which 2% break the two headline rules.

    Another two in five are of types that other built-in rules check, and the rest of none.
    """

    def __init__(self, size, seed=1):
        self.random = random.Random(seed)
        self.resources = []
        self.violators = set()
        while len(self.resources) < size:
            self._add_service(f"svc{len(self.resources)}")

    def write(self, path):
        export = {"version": 3, "deployment": {"manifest": {}, "resources": self.resources}}
        path.write_text(json.dumps(export, indent=4))

    def _add_service(self, name):
        for side in ("blue", "green"):
            cluster = self._add(CLUSTER, f"{name}-{side}", self._cluster(f"{name}-{side}"))
            self._add_acl(f"{name}-{side}", cluster)
            self._add_identity(f"{name}-{side}")
        others = [self._workload, self._security_group, self._firewall, self._nomad_policy]
        for index, make in enumerate(self.random.sample([*others, self._association], 2)):
            self._add(*make(f"{name}-{index}"))
        self._add("scaleway:domain/record:Record", name, {"data": self._address(), "type": "A"})
        self._add("aws:sqs/queue:Queue", name, {"name": name, "tags": self._tags()})

    def _add(self, resource_type, name, inputs, depends_on=None):
        package = resource_type.partition(":")[0]
        identifier = f"fr-par/{uuid.UUID(int=self.random.getrandbits(128))}"
        computed = {"id": identifier, "createdAt": _STAMP, "updatedAt": _STAMP, "status": "ready"}
        resource = {
            "urn": f"{_PREFIX}{resource_type}::{name}",
            "custom": True,
            "id": identifier,
            "type": resource_type,
            "inputs": inputs
            if package in ("kubernetes", "azure-native")
            else _with_bookkeeping(inputs),
            "outputs": inputs | computed,
            "parent": f"{_PREFIX}pulumi:pulumi:Stack::estate-prod",
            "provider": f"{_PREFIX}pulumi:providers:{package}::default::{uuid.UUID(int=7)}",
            "propertyDependencies": {key: [] for key in inputs} | (depends_on or {}),
            "created": _STAMP,
            "modified": _STAMP,
            "sourcePosition": f"project:///services.py#{len(self.resources) % 10 * 12 + 20}",
        }
        self.resources.append(resource)
        return resource

    def _add_acl(self, name, cluster):
        rules = [
            {"ip": f"{self._address()}/32", "description": f"gateway {number}"}
            for number in range(self.random.randint(2, 6))
        ]
        if is_open := self.random.random() < VIOLATING_SHARE:
            self.random.choice(rules)["ip"] = self.random.choice(["0.0.0.0/0", "::/0"])
        inputs = {"clusterId": cluster["id"], "region": "fr-par", "aclRules": rules}
        acl = self._add(ACL, name, inputs, {"clusterId": [cluster["urn"]]})
        self.violators.update([acl["urn"]] if is_open else [])

    def _add_identity(self, name):
        lacks_gvc = self.random.random() < VIOLATING_SHARE
        access = {"cloudAccountLink": "/org/shop/cloudaccount/aws", "roleName": f"{name}-role"}
        inputs = {"name": name, "gvc": "" if lacks_gvc else "storefront", "tags": self._tags()}
        identity = self._add(IDENTITY, name, inputs | {"awsAccessPolicy": access})
        self.violators.update([identity["urn"]] if lacks_gvc else [])

    def _address(self):
        return "51." + ".".join(str(self.random.randrange(256)) for _ in range(3))

    def _tags(self):
        return {"team": self.random.choice(["payments", "search", "edge"]), "env": "prod"}

    def _cluster(self, name):
        upgrade = {
            "enable": True,
            "maintenanceWindowDay": "sunday",
            "maintenanceWindowStartHour": 3,
        }
        return {"name": name, "version": "1.34", "cni": "cilium", "autoUpgrade": upgrade}

    def _workload(self, name):
        env = {"LOG_LEVEL": "info", "DB_PASSWORD": "cpln://secret/db.password", "PORT": "8080"}
        external = {"inboundAllowCidrs": [f"{self._address()}/32"], "outboundAllowCidrs": []}
        return "cpln:index/workload:Workload", name, {
            "name": name,
            "gvc": "storefront",
            "type": "standard",
            "identityLink": f"/org/shop/gvc/storefront/identity/{name}",
            "containers": [{"name": "app", "image": f"shop/{name}:1.4.2", "env": env}],
            "firewallSpec": {"external": external, "internal": {"inboundAllowType": "same-gvc"}},
        }  # fmt: skip

    def _security_group(self, name):
        ingress = [
            {"protocol": "tcp", "fromPort": port, "toPort": port, "cidrBlocks": [source]}
            for port, source in ((443, "0.0.0.0/0"), (22, f"{self._address()}/32"))
        ]
        return "aws:ec2/securityGroup:SecurityGroup", name, {"name": name, "ingress": ingress}

    def _firewall(self, name):
        allows = [{"protocol": "tcp", "ports": ["80", "443", "8000-8100"]}]
        inputs = {"network": "default", "sourceRanges": ["0.0.0.0/0"], "allows": allows}
        return "gcp:compute/firewall:Firewall", name, inputs

    def _nomad_policy(self, name):
        rules = f'namespace "{name}" {{\n  policy = "read"\n  capabilities = ["submit-job"]\n}}\n'
        return "nomad:index/aclPolicy:AclPolicy", name, {"name": name, "rulesHcl": rules}

    def _association(self, name):
        wanted = {
            "region": "eu-west-1",
            "clusterName": "shop",
            "namespace": "shop",
            "serviceAccount": name,
            "roleArn": f"arn:aws:iam::111122223333:role/{name}",
        }
        return "kubernetes:eks.aws.m.upbound.io/v1beta1:PodIdentityAssociation", name, {
            "apiVersion": "eks.aws.m.upbound.io/v1beta1",
            "kind": "PodIdentityAssociation",
            "metadata": {"name": name, "namespace": "crossplane"},
            "spec": {"forProvider": wanted},
        }  # fmt: skip


def _with_bookkeeping(value):
    """Bridged providers add `__defaults` to each block of inputs, though not to free-form maps."""
    if isinstance(value, list):
        return [_with_bookkeeping(member) for member in value]
    if not isinstance(value, dict):
        return value
    members = {
        key: member if key in ("tags", "tagsAll", "env", "variables") else _with_bookkeeping(member)
        for key, member in value.items()
    }
    return {"__defaults": []} | members
