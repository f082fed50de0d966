"""The order of files and objects changes no verdict."""

from itertools import permutations

import pytest

from plangate.kubernetes.admission import loader
from plangate_cel import Environment
from tests.kubernetes.policies import CONFIG_MAPS, IN_PRODUCTION, binding, core, policy
from tests.kubernetes.widgets import NUMBER, crd, record, scan, widget, write_yaml


def up_to(size):
    return crd(record(size=NUMBER | {"maximum": size}))


def refused(run):
    assert run.code in (0, 1), run.err
    return sorted(each["resource"]["name"] for each in run.report["findings"])


@pytest.mark.parametrize("as_given", [False, True])
def test_each_object_gets_the_nearest_of_differing_crds_and_the_report_says_so(tmp_path, as_given):
    limits = {"prod/crds/w.yaml": 9, "staging/w.yaml": 99, "w.yaml": 5}
    crds = [write_yaml(tmp_path / name, up_to(size)) for name, size in limits.items()]
    objects = [
        write_yaml(
            tmp_path / each / "app" / "a.yaml",
            widget({"size": size}, f"{each}{size}"),
            widget({"size": 50}, f"{each}50"),
        )
        for each, size in (("prod", 7), ("staging", 7), ("other", 3))
    ]

    for order in permutations(crds):
        run = scan(*objects, *(f"--crds={each}" if as_given else each for each in order))

        assert {"prod7", "prod50", "staging50"} & set(refused(run)) == {"prod50"}
        assert as_given or refused(run) == ["other50", "prod50"]
        [note] = run.report["notes"]
        assert "differing copies of the CRD of Widget" in note
        assert str(crds[0]) in note


def test_equal_crds_need_no_note(tmp_path):
    for name in "ab":
        write_yaml(tmp_path / name / "all.yaml", up_to(9), widget({"size": 50}, name))

    run = scan(tmp_path)

    assert (refused(run), run.report["notes"]) == (["a", "b"], [])


def test_of_two_crds_in_one_file_the_same_one_counts_in_any_order(tmp_path):
    orders = permutations([up_to(9), up_to(99), widget({"size": 50})])

    assert len({scan(write_yaml(tmp_path / "all.yaml", *each)).code for each in orders}) == 1


def test_of_crds_as_near_as_each_other_the_first_given_counts(tmp_path):
    strict, loose = (write_yaml(tmp_path / str(size) / "crd.yaml", up_to(size)) for size in (9, 99))
    file = write_yaml(tmp_path / "app" / "a.yaml", widget({"size": 50}))

    assert scan(file, "--crds", strict, "--crds", loose).code == 1
    assert scan(file, "--crds", loose, "--crds", strict).code == 0


@pytest.mark.parametrize(
    ("rules", "declared"),
    [
        (
            [policy("false", rule={"resources": ["pods"]}), binding(matchResources=IN_PRODUCTION)],
            lambda env: core("Namespace", "shop", labels={"env": env}),
        ),
        (
            [
                policy(
                    "params.data.env != 'prod'", rule={"resources": ["pods"]}, paramKind=CONFIG_MAPS
                ),
                binding(paramRef={"name": "settings"}),
            ],
            lambda env: core("ConfigMap", "settings", {"env": env}, namespace="shop"),
        ),
    ],
)
def test_a_policy_gets_the_nearest_namespace_and_parameters(tmp_path, rules, declared):
    policies = write_yaml(tmp_path / "policy.yaml", *rules)
    for env in ("prod", "test"):
        write_yaml(tmp_path / env / "shared.yaml", declared(env))
        write_yaml(tmp_path / env / "pod.yaml", core("Pod", env, namespace="shop"))

    for order in permutations([tmp_path / "prod", tmp_path / "test"]):
        run = scan(*order, "--rules", policies)

        assert refused(run) == ["prod"]
        assert "differing copies" in run.report["notes"][0]


@pytest.mark.parametrize(("too_large", "last", "code"), [(1, [1, 1], 1), (2, [1], 0), (3, [1], 1)])
def test_an_ignored_cost_overrun_changes_no_other_verdict(
    tmp_path, monkeypatch, too_large, last, code
):
    cheap = Environment(profile="kubernetes", cost_limit=2000)
    monkeypatch.setattr(loader, "_environment", lambda: cheap)
    unique = "object.spec.ports.all(a, object.spec.ports.exists_one(b, a.port == b.port))"
    rules = write_yaml(tmp_path / "policy.yaml", policy(unique, failurePolicy="Ignore"))
    services = [
        core("Service", f"s{number}") | {"spec": {"ports": [{"port": each} for each in ports]}}
        for number, ports in enumerate([range(100)] * too_large + [last])
    ]

    for order in (services, services[::-1]):
        assert scan(write_yaml(tmp_path / "all.yaml", *order), "--rules", rules).code == code
