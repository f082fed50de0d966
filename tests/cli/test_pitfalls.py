"""Ways in which policy checkers fail their users. The pack's share is in tests/crossguard."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import plangate_cel
from plangate.reports import FORMATS
from tests.support.cli import plangate
from tests.support.stacks import UNKNOWN, acl, export, secret, state, write

NO_OPEN = "scaleway-k8s-acl-no-open-cidr"
ONLY = f"--only={NO_OPEN}"
OPEN = "0.0.0.0/0"
CRD = """\
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [mode]
              x-kubernetes-validations: [{rule: self.min <= self.max}, {rule: self.mode == 'Safe'}]
              properties:
                min: {type: integer, default: 0}
                max: {type: integer, default: 0}
                mode: {type: string, default: Safe}
                op: {type: string, enum: [=, "!="]}
                since: {type: string}
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(Path("deploy/crd.yaml"), CRD)


def stack(*resources):
    return write(Path("state.json"), export(*resources))


def rule(*validations, name="ours", **keys):
    written = {"id": name, "match": {"types": ["a:b:C"]}, "validations": validations} | keys
    return write(Path(f"policies/{name}.json"), written)


def widget(name, spec):
    return f"apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: {name}}}\nspec: {spec}\n"


def waive(expires):
    waiver = {"rule": NO_OPEN, "resource": "*::api", "reason": "demo", "expires": expires}
    write(Path("plangate.yaml"), {"waivers": [waiver]})


def outcome(*arguments, show="path"):
    run = plangate("scan", *arguments, "--format=json")
    return run.code, [(each["status"], each[show]) for each in run.report["findings"]]


def test_an_unknown_value_hides_nothing_that_is_known():
    assert outcome(stack(acl("api", UNKNOWN, OPEN)), ONLY) == (1, [("violation", "aclRules[1].ip")])
    assert outcome(stack(acl("api", UNKNOWN)), ONLY) == (0, [("unknown", "aclRules[0].ip")])
    assert outcome("state.json", ONLY, "--on-unknown=fail")[0] == 1


@pytest.mark.parametrize("format_name", FORMATS)
def test_secrets_are_checked_and_never_shown(format_name):
    short = "'short: ' + self.token.upperAscii()"
    rule(
        {"expression": "size(self.token) > 20", "messageExpression": short},
        {"expression": "int(self.token) > 0"},
    )
    scan = stack(state("a:b:C", "c", {"token": secret("s3cr3t-value")})), "--rules=policies"

    run = plangate("scan", *scan, "--explain", f"--format={format_name}")

    assert "s3cr3t" not in (run.out + run.err).lower()
    assert sorted(status for status, _ in outcome(*scan)[1]) == ["error", "violation"]


@pytest.mark.parametrize("port", [8080, 8080.0])
def test_a_rules_tests_take_the_same_path_as_a_scan(port):
    rule({"expression": "self.port % 2 == 0"}, tests=[{"inputs": {"port": port}, "expect": "pass"}])

    assert plangate("test", "policies").code == 0
    assert outcome(stack(state("a:b:C", "c", {"port": port})), "--rules=policies") == (0, [])


def test_a_waiver_leaves_a_trace_and_ends():
    file = stack(acl("api", OPEN))

    waive("2999-01-01")
    code, [(status, waiver)] = outcome(file, ONLY, show="waiver")
    assert (code, status, waiver["reason"]) == (0, "waived", "demo")
    waive("2020-01-01")
    code, [(status, message)] = outcome(file, ONLY, show="message")
    assert (code, status) == (1, "violation")
    assert "waiver expired on 2020-01-01" in message
    waive("soon")
    assert plangate("scan", file).code == 2


@pytest.mark.parametrize("spec", ["{}", "{op: =, since: 2030-01-02}"])
def test_defaults_come_first_and_yaml_is_read_as_kubernetes_reads_it(spec):
    file = write(Path("widget.yaml"), widget("w", spec))

    assert outcome(file, "--crds=deploy", "--on-unchecked=fail") == (0, [])


def test_every_document_in_a_file_is_checked():
    text = f"---\n{widget('good', '{}')}\n---\n{widget('bad', '{min: 5, max: 1}')}"

    report = plangate("scan", write(Path("w.yaml"), text), "--crds=deploy", "--format=json").report

    (finding,) = report["findings"]
    assert report["summary"]["resources"] == 2
    assert (finding["rule"], finding["source"]["line"]) == ("crd-validation", 11)


def test_crds_may_live_among_other_files():
    service = write(Path("deploy/web.yaml"), "apiVersion: v1\nkind: Service\nmetadata: {name: w}")
    write(Path("deploy/widget.yaml"), widget("w", "{}"))

    assert outcome("deploy", "--crds=deploy", "--on-unchecked=fail") == (0, [])
    assert plangate("scan", "deploy", "--crds", service).code == 2


def test_a_baseline_covers_exactly_what_it_recorded():
    plangate("scan", stack(acl("api", OPEN)), ONLY, "--write-baseline=baseline.json")
    one_line = write(Path("moved.json"), json.dumps(export(acl("api", OPEN))))
    flags = ONLY, "--baseline=baseline.json"

    assert outcome(one_line, *flags) == (0, [("waived", "aclRules[0].ip")])
    assert outcome(stack(acl("api", OPEN, stack="prod")), *flags)[0] == 1


def test_waived_findings_do_not_become_alerts():
    waive("2999-01-01")
    file = stack(acl("api", OPEN), acl("web", OPEN))

    assert len(plangate("scan", file, ONLY, "--format=sarif").report["runs"][0]["results"]) == 1
    assert [status for status, _ in outcome(file, ONLY)[1]] == ["waived", "violation"]


@pytest.mark.parametrize(
    ("flag", "named"),
    [
        ("--only=scalewya-*", ["scalewya-*", "did you mean 'scaleway-"]),
        ("--rules=empty", ["empty"]),
        ("--config=typo.yaml", [f"'{NO_OPEN}x'", f"did you mean '{NO_OPEN}'"]),
    ],
)
def test_a_typo_cannot_turn_the_gate_green(flag, named):
    Path("empty").mkdir()
    write(Path("typo.yaml"), {"overrides": {f"{NO_OPEN}x": {"enforcement": "advisory"}}})

    run = plangate("scan", stack(acl("api", OPEN)), flag)

    assert run.code == 2
    assert [each for each in named if each not in run.err] == []


def test_junit_case_names_are_unique_and_stable():
    def failed_cases(message):
        rule({"forEach": "ips[*]", "expression": "false", "message": message})
        file = stack(state("a:b:C", "c", {"ips": [OPEN, OPEN]}))
        root = ElementTree.XML(plangate("scan", file, "--rules=policies", "--format=junit").out)
        return {(it.get("classname"), it.get("name")) for it in root.findall("*/testcase[failure]")}

    assert len(failed_cases("open")) == 2
    assert failed_cases("open") == failed_cases("reworded")


def test_a_test_that_never_reached_its_rule_proves_nothing():
    match = {"types": ["a:b:C"], "when": "self.tier == 'prod'"}
    tests = [{"inputs": {"tier": "dev"}, "expect": "violation"}]

    run = plangate("test", rule({"expression": "false"}, match=match, tests=tests))

    assert run.code == 1
    assert "the rule did not match" in run.out


def test_only_cel_errors_leave_the_engine():
    program = plangate_cel.compile("xs.all(x, x > 0)")
    for bindings in ({"xs": [1, "a"]}, {}):
        with pytest.raises(plangate_cel.EvalError):
            program.evaluate(bindings)
    assert program.evaluate({"xs": ["a", 0]}) is False


def test_an_error_is_one_finding_and_other_rules_still_run():
    rule({"expression": "self.xs.all(x, x > 0)"}, name="first")
    rule({"expression": "false"}, name="second")

    found = outcome(stack(state("a:b:C", "c", {"xs": [1, "a"]})), "--rules=policies", show="rule")

    assert found == (1, [("error", "first"), ("violation", "second")])
