"""Fresh objects go to a real kube-apiserver and to plangate, and the two must agree."""

import copy
import json
import os
from random import Random

import pytest

from plangate.kubernetes.admission.defaults import with_defaults
from plangate.kubernetes.custom_resources import CustomResources
from plangate.kubernetes.kinds import CLUSTER_SCOPED, Kind, usual_plural
from tests.kubernetes.api_server import CRDS, DRY_RUN, collection, running_api_server, wait_until
from tests.kubernetes.generated import changed, custom_resource
from tests.kubernetes.objects import findings_for, server_field
from tests.support.needs import program, shared

SEED = int(os.environ.get("PLANGATE_SEED", "1"))
OBJECTS_PER_CRD = 30
PUBLISHED = (
    "eks.aws.upbound.io_podidentityassociations.json",
    "gateway.networking.k8s.io_httproutes.json",
    "gateway.networking.k8s.io_gateways.json",
    "karpenter.sh_nodepools.json",
)
ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


@pytest.fixture(scope="module")
def server():
    for name in ("kube-apiserver", "etcd", "openssl"):
        program(name)
    with running_api_server() as running:
        yield running


def storage_collection(crd):
    return collection(
        crd, next(each["name"] for each in crd["spec"]["versions"] if each["storage"])
    )


def loosened(crd):
    """Takes any object, so that an invalid one can be stored and then updated."""
    loose = copy.deepcopy(crd)
    for version in loose["spec"]["versions"]:
        version["schema"] = {"openAPIV3Schema": ANYTHING}
        version.pop("selectableFields", None)
    return loose


def tighten(server, crd, sample):
    path = f"{CRDS}/{crd['metadata']['name']}"
    status, answer = server.send("PUT", path, server.send("GET", path)[1] | {"spec": crd["spec"]})
    assert status == 200, answer
    stray = sample | {"metadata": {"name": "probe"}, "spec": 1}
    wait_until(lambda: server.send("POST", storage_collection(crd) + DRY_RUN, stray)[0] != 201)


def disagreement(checker, reply, body, old):
    """The server names no fields when it cannot decode the object, so then only verdicts count."""
    status, answer = reply
    assert status in (200, 201, 400, 422), answer
    findings = findings_for(checker, body, old)
    causes = answer["details"]["causes"] if status == 422 else []
    causes = [each for each in causes if "were not checked" not in each["message"]]
    texts = " ".join(each["message"] for each in causes)
    agrees = bool(findings) == (status >= 400)
    if status == 422:
        agrees &= {each.path for each in findings} == {
            server_field(each.get("field")) for each in causes
        }
        agrees &= all(
            each.message in texts or "Duplicate value" in texts
            for each in findings
            if each.rule == "crd-validation"
        )
    ours = [(each.path, each.message) for each in findings]
    return (
        None
        if agrees
        else {"object": body, "old": old, "ours": ours, "server": answer.get("message")}
    )


def test_generated_creates_and_updates_get_the_servers_verdict(server):
    directory, random = shared("kubernetes/crds"), Random(SEED)
    files = [*sorted(directory.glob("test.plangate.dev_*")), *map(directory.joinpath, PUBLISHED)]
    crds = [json.loads(file.read_text(encoding="utf-8")) for file in files]
    checker = CustomResources([str(directory)], None)
    server.install(list(map(loosened, crds)))
    requests = []
    for crd in crds:
        path = storage_collection(crd)
        for number in range(OBJECTS_PER_CRD):
            requests.append(("POST", path, custom_resource(random, crd, f"new-{number}"), None))
            old = custom_resource(random, crd, f"old-{number}")
            status, stored = server.send("POST", path, old)
            if status == 201:
                new = changed(random, crd, old)
                new["metadata"]["resourceVersion"] = stored["metadata"]["resourceVersion"]
                requests.append(("PUT", f"{path}/old-{number}", new, old))
        tighten(server, crd, old)

    replies = [server.send(method, path + DRY_RUN, body) for method, path, body, _ in requests]
    outcomes = [
        disagreement(checker, reply, body, old)
        for reply, (_, _, body, old) in zip(replies, requests, strict=True)
    ]

    assert list(filter(None, outcomes)) == []
    assert 0.2 < sum(status < 400 for status, _ in replies) / len(replies) < 0.8


def test_built_in_kinds_have_the_servers_plural_and_scope(server):
    groups = server.send("GET", "/apis")[1]["groups"]
    versions = [each["preferredVersion"]["groupVersion"] for each in groups]
    for version in ("v1", *versions):
        resources = server.send("GET", f"/{'apis' if '/' in version else 'api'}/{version}")[1]
        for each in (each for each in resources["resources"] if "/" not in each["name"]):
            kind = Kind.of(version, each["kind"])
            if kind.is_custom:
                assert server.send("GET", f"{CRDS}/{each['name']}.{kind.group}")[0] == 200
            else:
                assert usual_plural(kind.name) == each["name"]
                assert (kind.name not in CLUSTER_SCOPED) == each["namespaced"], kind


CONTAINER = {
    "name": "web",
    "image": "registry.example:5000/web",
    "args": [],
    "tty": False,
    "env": [{"name": "EMPTY", "value": ""}],
    "ports": [{"containerPort": 80}],
    "resources": {"limits": {"cpu": 0.5, "memory": "1Gi"}, "requests": {}},
    "livenessProbe": {"httpGet": {"port": 80}},
    "securityContext": {"privileged": False},
}
POD = {
    "containers": [CONTAINER, {"name": "side", "image": "side:1"}],
    "hostNetwork": False,
    "volumes": [{"name": "a", "secret": {"secretName": "a"}}, {"name": "b"}],
}
WORKLOAD = {
    "selector": {"matchLabels": {"app": "web"}},
    "template": {"metadata": {"labels": {"app": "web"}}, "spec": POD},
}
JOB = {"template": {"spec": POD | {"restartPolicy": "Never"}}}
# What admission plug-ins and the registry add, or that is there only as an empty Go value.
NOT_DEFAULTS = {
    "Pod": "tolerations priority preemptionPolicy",
    "Job": "selector manualSelector podReplacementPolicy template",
    "Service": "clusterIP clusterIPs ipFamilies ipFamilyPolicy",
    "StatefulSet": "serviceName persistentVolumeClaimRetentionPolicy",
}


@pytest.mark.parametrize(
    ("api_version", "name", "fields"),
    [
        ("v1", "Pod", {"spec": POD}),
        ("v1", "Service", {"spec": {"ports": [{"port": 80}]}}),
        ("v1", "Secret", {"stringData": {"a": "b"}, "data": {"c": "ZA=="}}),
        ("v1", "ConfigMap", {"data": {}}),
        ("apps/v1", "Deployment", {"spec": WORKLOAD}),
        ("apps/v1", "DaemonSet", {"spec": WORKLOAD}),
        ("apps/v1", "ReplicaSet", {"spec": WORKLOAD | {"replicas": 0}}),
        ("apps/v1", "StatefulSet", {"spec": WORKLOAD}),
        ("batch/v1", "Job", {"spec": JOB}),
        ("batch/v1", "CronJob", {"spec": {"schedule": "@daily", "jobTemplate": {"spec": JOB}}}),
        ("networking.k8s.io/v1", "NetworkPolicy", {"spec": {"egress": [{"ports": [{"port": 1}]}]}}),
        (
            "rbac.authorization.k8s.io/v1",
            "RoleBinding",
            {"roleRef": {"kind": "Role", "name": "a"}, "subjects": [{"kind": "User", "name": "b"}]},
        ),
    ],
)
def test_built_in_kinds_get_the_servers_defaults(server, api_version, name, fields):
    root = "apis" if "/" in api_version else "api"
    path = f"/{root}/{api_version}/namespaces/default/{usual_plural(name)}{DRY_RUN}"
    body = {"apiVersion": api_version, "kind": name, **fields}

    status, theirs = server.send("POST", path, body | {"metadata": {"name": "web"}})
    ours = with_defaults(body, Kind.of(api_version, name))

    assert status == 201, theirs
    for each in (ours, theirs):
        for key in NOT_DEFAULTS.get(name, "").split():
            each["spec"].pop(key, None)
    assert ours == {
        key: value for key, value in theirs.items() if key not in ("metadata", "status")
    }
