"""The rules that read other resources, against comparisons of every pair, and at scale."""

import random
import sys

import pytest

from tests.support.stacks import ACL, IDENTITY, UNKNOWN

CLUSTER = "scaleway:kubernetes/cluster:Cluster"
EKS = "aws:eks/cluster:Cluster"
ASSOCIATION = "kubernetes:eks.aws.m.upbound.io/v1beta1:PodIdentityAssociation"
MAYBE = 0.5  # between False and True, so that `min` is "and" and `max` is "or"
STATUSES = {True: "violation", MAYBE: "unknown", False: None}


def member(resource_type, name, inputs, **dependencies):
    return {
        "type": resource_type,
        "name": str(name),
        "inputs": inputs,
        "propertyDependencies": dependencies,
    }


def equal(ours, theirs):
    return MAYBE if UNKNOWN in (ours, theirs) and None not in (ours, theirs) else ours == theirs


def same(ours, theirs, our_targets, their_targets):
    if UNKNOWN in (ours, theirs) and len(our_targets) == len(their_targets) == 1:
        return our_targets == their_targets
    return equal(ours, theirs)


def assert_clashes(findings, members, clash):
    found = {each.resource.name: each.status for each in findings}
    for ours in members:
        verdict = max((clash(ours, each) for each in members if each is not ours), default=False)
        assert found.get(ours["name"]) == STATUSES[verdict], (ours["name"], members)


def random_acls(rng):
    ids = ["1", "fr-par/1", "2", "3", "", None, UNKNOWN, UNKNOWN, UNKNOWN]
    return [
        member(ACL, n, {"clusterId": rng.choice(ids)}, clusterId=rng.sample("abc", count))
        for n, count in enumerate(rng.choices([0, 1, 1, 1, 2], k=rng.randrange(5)))
    ]


def bare_id(acl):
    return (acl["inputs"]["clusterId"] or "").rpartition("/")[2]


def clusters_of(acl):
    return acl["propertyDependencies"]["clusterId"]


def test_one_acl_per_cluster_agrees_with_every_pair(check):
    def clash(a, b):
        are_set = bool(bare_id(a) and bare_id(b))
        return are_set and same(bare_id(a), bare_id(b), clusters_of(a), clusters_of(b))

    rng, clusters = random.Random(4), [member(CLUSTER, name, {}) for name in "abc"]
    for acls in (random_acls(rng) for _ in range(800)):
        assert_clashes(check("scaleway-k8s-acl-one-per-cluster", clusters + acls), acls, clash)


def test_a_covered_cluster_agrees_with_every_pair(check):
    def covers(acl, cluster):
        if cluster["name"] in clusters_of(acl):
            return True
        if bare_id(acl) == UNKNOWN:
            return False if clusters_of(acl) else MAYBE
        return f"fr-par/{bare_id(acl)}" == cluster["id"]

    rng, ids = random.Random(5), {"a": "fr-par/1", "b": "fr-par/2", "c": None}
    clusters = [member(CLUSTER, name, {}) | {"id": id} for name, id in ids.items()]
    for acls in (random_acls(rng) for _ in range(500)):
        findings = check("scaleway-k8s-cluster-has-acl", clusters + acls)
        found = {each.resource.name: each.status for each in findings}
        for cluster in clusters:
            covered = max((covers(acl, cluster) for acl in acls), default=False)
            assert found.get(cluster["name"]) == STATUSES[1 - covered], acls


def random_association(rng, name):
    def pick(usual, *others):
        return rng.choice(others) if rng.random() < 0.2 else usual

    fields = {
        "namespace": pick("shop", "blog", None, UNKNOWN),
        "serviceAccount": pick("api", "web", None, UNKNOWN),
        "region": pick("eu", "us", None, UNKNOWN),
        "clusterName": rng.choice(["prod", "prod", "dev", None, None, UNKNOWN, UNKNOWN]),
        "clusterNameRef": pick({"name": "prod"}, {"name": "dev"}, {"name": UNKNOWN}, None),
    }
    spec = {
        "forProvider": {},
        "initProvider": {},
        "managementPolicies": pick(None, ["Observe"], ["Observe", "Create"], UNKNOWN),
        "providerConfigRef": {"name": pick(None, "default", "other", UNKNOWN)},
    }
    for field, value in fields.items():
        spec["forProvider" if field == "region" else pick("forProvider", "initProvider")][field] = (
            value
        )
    inputs = {"metadata": {"namespace": pick("infra", None, UNKNOWN)}, "spec": spec}
    targets = rng.sample("ab", rng.choice([0, 1, 1, 2]))
    return member(ASSOCIATION, name, inputs, spec=targets) | fields


def associations_clash(a, b):
    def both(*path):
        values = [a, b]
        for key in path:
            values = [value[key] for value in values]
        return values

    if all(both("clusterName")):
        cluster = same(*both("clusterName"), *both("propertyDependencies", "spec"))
    else:
        by_reference = not any(both("clusterName")) and all(both("clusterNameRef"))
        cluster = by_reference and equal(*both("clusterNameRef", "name"))
    return min(
        *(
            MAYBE if policies == UNKNOWN else policies != ["Observe"]
            for policies in both("inputs", "spec", "managementPolicies")
        ),
        all(both("namespace") + both("serviceAccount")),
        equal(*both("namespace")),
        equal(*both("serviceAccount")),
        equal(*both("region")),
        equal(*both("inputs", "metadata", "namespace")),
        equal(*(name or "default" for name in both("inputs", "spec", "providerConfigRef", "name"))),
        cluster,
    )


def test_unique_associations_agree_with_every_pair(check):
    rng, clusters, seen = random.Random(6), [member(EKS, name, {}) for name in "ab"], set()
    for _ in range(800):
        members = [random_association(rng, name) for name in range(rng.randint(2, 5))]
        findings = check("crossplane-pod-identity-unique", clusters + members)
        seen.update(each.status for each in findings)

        assert_clashes(findings, members, associations_clash)
    assert seen == {"violation", "unknown"}


def service(number, key):
    """One of each type that a cross-resource rule reads."""
    cluster, identity, policy = (f"{kind}{number}" for kind in "cip")
    spec = {"forProvider": {"clusterName": key, "namespace": key, "serviceAccount": key}}
    workload = {"gvc": key, "identityLink": UNKNOWN}
    return [
        member(CLUSTER, cluster, {}) | {"id": f"fr-par/{number}"},
        member(ACL, f"a{number}", {"clusterId": key}, clusterId=[cluster] * (number % 2)),
        member(IDENTITY, identity, {"gvc": key}),
        member("cpln:index/workload:Workload", f"w{number}", workload, identityLink=[identity]),
        member("nomad:index/aclPolicy:AclPolicy", policy, {"name": key}),
        member("nomad:index/aclRole:AclRole", f"r{number}", {"policies": [{"name": "0"}]}),
        member("nomad:index/aclAuthMethod:AclAuthMethod", f"m{number}", {"default": key == "1"}),
        member(ASSOCIATION, f"s{number}", {"spec": spec}),
    ]


def lines_run(work):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    finally:
        sys.settrace(previous)
    return count


@pytest.mark.parametrize(
    "key", [str, lambda _: "1", lambda _: UNKNOWN], ids=["distinct", "shared", "unknown"]
)
def test_work_grows_no_faster_than_the_stack(check, key):
    def work(size):
        resources = [each for number in range(size) for each in service(number, key(number))]
        return lines_run(lambda: check("", resources))

    work(2)  # compiles the rules

    assert work(100) <= 10.1 * work(10)
