"""A Pulumi program with the real provider SDKs. The config value `fixed` mends its mistakes."""

import pulumi
import pulumi_kubernetes as kubernetes
import pulumiverse_cpln as cpln
import pulumiverse_scaleway as scaleway

fixed = pulumi.Config().get_bool("fixed")


def cluster(name):
    return scaleway.kubernetes.Cluster(
        name, version="1.34", cni="cilium", delete_additional_resources=False
    )


def acl(name, guarded, *ranges):
    rules = [{"ip": each} for each in ranges]
    return scaleway.kubernetes.Acl(name, cluster_id=guarded.id, acl_rules=rules)


nat = scaleway.instance.Ip("nat")
acl("api", cluster("prod"), nat.address, "198.51.100.0/24" if fixed else "0.0.0.0/0")

staging = cluster("staging")
acl("office", staging, pulumi.Output.secret("192.0.2.0/24"))
if not fixed:
    acl("second", staging, "203.0.113.0/24")

cpln.Identity("mailer", gvc="storefront" if fixed else "")
cpln.Identity.get("borrowed", "storefront:borrowed")

wanted = {
    "region": "eu-west-1",
    "clusterName": "shop",
    "roleArn": "arn:aws:iam::111122223333:role/orders",
    "serviceAccount": "orders",
}
kubernetes.apiextensions.CustomResource(
    "orders",
    api_version="eks.aws.m.upbound.io/v1beta1",
    kind="PodIdentityAssociation",
    metadata={"name": "orders", "namespace": "crossplane"},
    spec={"forProvider": wanted | ({"namespace": "shop"} if fixed else {})},
)
