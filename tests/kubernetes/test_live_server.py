"""Fresh objects go to a real kube-apiserver and to plangate, and the two must agree."""

import copy
import json
import os
from random import Random

from plangate.kubernetes.custom_resources import CustomResources
from tests.kubernetes.api_server import CRDS, DRY_RUN, collection, wait_until
from tests.kubernetes.generated import changed, custom_resource
from tests.kubernetes.objects import findings_for, server_field
from tests.support.needs import shared

SEED = int(os.environ.get("PLANGATE_SEED", "1"))
OBJECTS_PER_CRD = 30
PUBLISHED = (
    "eks.aws.upbound.io_podidentityassociations.json",
    "gateway.networking.k8s.io_httproutes.json",
    "gateway.networking.k8s.io_gateways.json",
    "karpenter.sh_nodepools.json",
)
ANYTHING = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}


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
