"""More of what real repositories hold beside, around and in place of manifests."""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.cli import found, plangate
from tests.support.stacks import acl, export, write

SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"
PRIVILEGED = {"containers": [{"name": "a", "securityContext": {"privileged": True}}]}
ARM = '{"$schema": "https://schema.management.azure.com/x", // note\n"apiVersion": "2021-01-01"}'
RBAC = "rbac.authorization.k8s.io"


@pytest.fixture(autouse=True)
def _in_a_repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()
    put("web.yaml", SERVICE)


def put(name, content):
    return write(Path(name), content)


def scan(*arguments):
    return plangate("scan", *arguments, "--format=json")


def gaps(run):
    return [each["reason"] for each in run.report["unchecked"]]


def kubernetes(version, kind, **fields):
    return {"apiVersion": version, "kind": kind, "metadata": {"name": "r"}, **fields}


@pytest.mark.parametrize(
    "files",
    [
        {"a.cue": 'apiVersion: "v1"\nkind: "Pod"\nspec: {a: int | *1}}'},
        {"a.libsonnet": '{"apiVersion": "v1", "kind": "Pod", spec:: {}}'},
        {"arm.json": ARM},
        {"arm.json": [{"apiVersion": "2021-01-01", "kind": "StorageV2"}, {"name": "a"}]},
        {"object.json": {"kind": "storage#object", "metadata": {}}},
        {"dashboard.yaml": "apiVersion: 1\nmetadata: {a: b}"},
        {"._state.json": "\0\5\x16\7"},
        {"big.json": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"},
        {"chart/Chart.yaml": "name: a", "chart/files/a.yaml": SERVICE + "spec:\n{{ include . }}"},
    ],
    ids=lambda files: list(files)[-1],
)
def test_a_file_that_is_not_ours_stops_no_scan(files):
    for name, content in files.items():
        put(name, content)

    run = scan()

    assert (run.code, run.report["files"]) == (0, ["web.yaml"])


def test_an_export_that_is_only_named_as_gzip_is_read():
    Path("state.gz").write_bytes(gzip.compress(json.dumps(export(acl("a", "::/0"))).encode()))

    assert scan().code == 1


def test_a_folder_named_tasks_makes_no_ansible_role():
    put("tasks/build.yaml", "a: b")
    put("templates/pod.yaml", "# {{ x }}\n" + json.dumps(kubernetes("v1", "Pod", spec=PRIVILEGED)))

    assert scan("--strict").code == 1


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("kustomization.yaml", {"patches": [{"patch": "a: b"}]}, "partial-object"),
        ("kustomization.yaml", {"helmCharts": [{"name": "a"}]}, "partial-object"),
        ("kustomization.yaml", {"resources": ["https://example.com/a.yaml"]}, "partial-object"),
        ("a.yaml", kubernetes("helm.toolkit.fluxcd.io/v2", "HelmRelease"), "helm-release"),
    ],
)
def test_workloads_that_are_out_of_sight_leave_pod_security_unknown(name, content, reason):
    put(name, content)

    run = scan("--framework=k8s-pss-baseline")

    assert reason in gaps(run)
    assert {each["status"] for each in run.report["compliance"][0]["controls"]} == {"unknown"}


def test_a_transformers_patch_is_a_patch_and_what_it_sets_is_judged():
    rule = {
        "id": "r",
        "validations": [{"subject": "k8s.container", "expression": "item.image != 'bad'"}],
    }
    containers = [{"name": "a", "image": "bad"}, {"name": "b"}]
    put("kustomization.yaml", {"transformers": ["t.yaml"]})
    put("t.yaml", kubernetes("builtin", "PatchTransformer", path="patch.yaml"))
    put("patch.yaml", kubernetes("v1", "Pod", spec={"containers": containers}))

    run = scan("--rules", put(".git/r.yaml", rule), "--only=r")

    assert (found(run), gaps(run)) == ([("violation", "spec.containers[0]")], ["partial-object"])


def test_the_items_of_a_list_from_the_api_server_take_its_kind():
    item = {"metadata": {"name": "a"}, "spec": PRIVILEGED}

    assert scan(put("a.json", kubernetes("v1", "PodList", items=[item])), "--strict").code == 1


@pytest.mark.parametrize(
    ("version", "kind", "findings"),
    [
        ("rbac.authorisation.k8s.io/v1", "ClusterRole", 1),
        ("apps.k8s.io/v1", "Deployment", 1),
        ("serving.knative.dev/v1", "Service", 0),
        ("networking.gke.io/v1", "NetworkPolicy", 0),
        ("iam.aws.upbound.io/v1beta1", "Role", 0),
    ],
)
def test_a_misspelt_group_is_no_custom_resource(version, kind, findings):
    assert (
        len(found(scan(put("a.json", kubernetes(version, kind)), "--only=k8s-schema"))) == findings
    )


def test_a_scanned_policy_is_listed_as_not_applied_whichever_rules_run():
    put("a.json", kubernetes("admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy"))

    assert gaps(scan("--only=k8s-pss-*")) == ["policy-not-applied"]


def test_an_exclusion_holds_from_a_subdirectory_too(monkeypatch):
    put("plangate.yaml", {"exclude": ["**/a/fixtures"]})
    put("a/fixtures/bad.json", export(acl("api", "::/0")))
    put("a/web.yaml", SERVICE)
    monkeypatch.chdir("a")

    assert scan().code == 0


@pytest.mark.parametrize("order", [("prod", "dev"), ("dev", "prod")])
def test_namesakes_in_two_environments_give_one_verdict_in_any_order(order):
    for name, verbs in (("prod", ["*"]), ("dev", ["get"])):
        rules = [{"apiGroups": verbs, "resources": verbs, "verbs": verbs}]
        put(f"{name}/role.json", kubernetes(f"{RBAC}/v1", "ClusterRole", rules=rules))
    binding = {
        "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": "r"},
        "subjects": [{"kind": "Group", "name": "system:unauthenticated"}],
    }
    put("prod/binding.json", kubernetes(f"{RBAC}/v1", "ClusterRoleBinding", **binding))

    assert scan(*order, "--only=k8s-rbac-no-public-admin").code == 1


@pytest.mark.parametrize("order", [("prod", "dev"), ("dev", "prod")])
def test_an_object_is_compared_with_the_old_one_of_its_own_environment(order):
    rule = {"id": "r", "match": {"types": ["*"]}}
    rule["validations"] = [{"expression": "self.data == oldSelf.value().data"}]
    for name in order:
        for directory in ("before", "now"):
            put(f"{directory}/{name}/a.json", kubernetes("v1", "ConfigMap", data={"env": name}))
    old = [f"--old=before/{name}" for name in order]

    assert scan("now", *old, "--rules", put("r.yaml", rule), "--only=r").code == 0


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("k8s-pss-restricted-capabilities", [("a", "CHOWN")], [("a", "SYS_ADMIN")]),
        ("k8s-pss-baseline-capabilities", [("a", "SYS_ADMIN")], [("b", "SYS_ADMIN")]),
    ],
)
def test_a_baseline_covers_neither_another_value_nor_another_container(rule, before, after):
    def code(containers, flag):
        specs = [
            {"name": name, "securityContext": {"capabilities": {"add": [added], "drop": ["ALL"]}}}
            for name, added in containers
        ]
        pod = put("pod.json", kubernetes("v1", "Pod", spec={"containers": specs}))
        return scan(pod, "--strict", "--only", rule, flag, "b.json").code

    code(before, "--write-baseline")

    assert (code(before, "--baseline"), code(after, "--baseline")) == (0, 1)


def test_broken_files_are_not_called_failed_runs():
    put("a.yaml", SERVICE + "spec: [")

    assert "1 broken file;" in plangate("scan").out
