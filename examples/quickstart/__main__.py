"""A small shop with three mistakes, for `pulumi preview --policy-pack` to stop.

Each `StandIn` takes the place of a provider SDK's class, such as `scaleway.kubernetes.Acl`. It is
a component with that resource's real type token and inputs, so a policy pack sees what it would
see of the real one, and Pulumi needs no provider plugin, credentials or cloud account.

`state.json` is this stack as an export would show it with the real providers.
"""

import pulumi

ACL = "scaleway:kubernetes/acl:Acl"
GVC = "cpln:index/gvc:Gvc"
IDENTITY = "cpln:index/identity:Identity"
ASSOCIATION = "kubernetes:eks.aws.m.upbound.io/v1beta1:PodIdentityAssociation"


class StandIn(pulumi.ComponentResource):
    def __init__(self, resource_type, name, /, **inputs):
        super().__init__(resource_type, name, inputs)


StandIn(
    ACL,
    "staging",
    clusterId="fr-par/5b0e7c1a-3f42-4d8e-9a61-0c2d7e4f8b13",
    aclRules=[{"ip": "203.0.113.0/24", "description": "office"}],
)

# Mistake 1: the API server is open to the internet. Remove the second range.
StandIn(
    ACL,
    "api",
    clusterId="fr-par/c84d2f90-61b7-4a35-8e0c-7f19a3d5e246",
    aclRules=[
        {"ip": "203.0.113.0/24", "description": "office"},
        {"ip": "0.0.0.0/0", "description": "just for today"},
    ],
)

StandIn(GVC, "storefront", name="storefront")
StandIn(IDENTITY, "checkout", name="checkout", gvc="storefront")

# Mistake 2: the identity belongs to no GVC. Add gvc="storefront".
StandIn(IDENTITY, "mailer", name="mailer")

# Mistake 3: the CRD wants a namespace. Add "namespace": "shop" to forProvider.
StandIn(
    ASSOCIATION,
    "orders",
    apiVersion="eks.aws.m.upbound.io/v1beta1",
    kind="PodIdentityAssociation",
    metadata={"name": "orders", "namespace": "crossplane"},
    spec={
        "forProvider": {
            "region": "eu-west-1",
            "clusterName": "shop",
            "roleArn": "arn:aws:iam::111122223333:role/orders",
            "serviceAccount": "orders",
        }
    },
)
