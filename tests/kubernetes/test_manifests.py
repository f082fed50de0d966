"""Custom resources in manifest files."""

import pytest

from tests.kubernetes.widgets import (
    NUMBER,
    RANGE,
    TEXT,
    crd,
    list_of,
    listed,
    record,
    ruled,
    scan,
    widget,
    write_yaml,
)
from tests.support.stacks import write

HEAD = "apiVersion: example.com/v1\nkind: Widget\nmetadata: {name: w}\n"


def scan_text(directory, schema, text, *flags):
    definition = write_yaml(directory / "crd.yaml", crd(schema))
    return scan(write(directory / "w.yaml", HEAD + text), "--crds", definition, *flags)


def test_defaults_are_applied_before_anything_is_validated(tmp_path):
    schema = ruled(record(mode=TEXT | {"default": "Safe"}), "self.mode == 'Safe'")
    schema["required"] = ["mode"]

    assert scan_text(tmp_path, schema, "spec: {}").code == 0
    assert listed(scan_text(tmp_path, schema, "spec: {mode: Fast}"), "message") == [
        ("violation", "spec", "failed rule: self.mode == 'Safe'")
    ]


def test_every_document_is_checked_and_a_finding_has_its_line(tmp_path):
    second = HEAD.replace("name: w", "name: x") + "spec: {min: 5, max: 1}\n"
    file = write(tmp_path / "w.yaml", f"---\n{HEAD}spec: {{min: 1, max: 5}}\n\n---\n{second}")

    run = scan(file, "--crds", write_yaml(tmp_path / "crd.yaml", crd()))

    assert run.report["summary"]["resources"] == 2
    assert listed(run, "rule", "message") == [
        ("violation", "spec", "crd-validation", "min is above max")
    ]
    assert run.report["findings"][0]["source"]["line"] == 11


def test_yaml_is_read_as_kubectl_reads_it(tmp_path):
    schema = record(op=TEXT | {"enum": "CHOICES"}, since=TEXT, flag=TEXT)
    definition = write_yaml(tmp_path / "crd.yaml", crd(schema))
    write(definition, definition.read_text().replace("CHOICES", '[=, "!="]'))
    file = write(tmp_path / "w.yaml", f"{HEAD}spec:\n  op: =\n  since: 2030-01-02\n  flag: yes\n")

    assert listed(scan(file, "--crds", definition), "message") == [
        ("violation", "spec.flag", "spec.flag must be a string")
    ]


def test_an_unknown_field_names_its_line_and_the_likely_fix(tmp_path):
    run = scan_text(tmp_path, record(replicas=NUMBER), "spec:\n  replica: 1\n")

    assert listed(run, "rule", "message") == [
        (
            "violation",
            "spec.replica",
            "crd-schema",
            "spec.replica is not in the schema; did you mean 'replicas'?",
        )
    ]
    assert run.report["findings"][0]["source"]["line"] == 5


def test_a_rule_that_fails_to_run_is_an_error_that_gives_the_cause(tmp_path):
    run = scan_text(tmp_path, RANGE, "spec: {min: 1}")

    assert (run.code, listed(run, "message")) == (1, [("error", "spec", "min is above max")])
    assert run.report["findings"][0]["explanation"] == [
        {"expression": "self.min <= self.max", "value": "error: no such key: max"}
    ]


@pytest.mark.parametrize(
    ("field", "cause"),
    [
        (ruled(NUMBER, "self >"), "its rule `self >` does not compile"),
        (ruled(NUMBER, "math.abs(self) > 0"), "does not compile"),
        (ruled(NUMBER, {"rule": "true", "messageExpression": "nope"}), "unknown variable 'nope'"),
        (ruled(NUMBER, {"rule": "true", "fieldPath": "a[0]"}), "fieldPath 'a[0]' is malformed"),
        (TEXT | {"pattern": "(?=a)"}, "its pattern '(?=a)' does not compile"),
        ({"type": "text"}, "its schema is malformed"),
        ({"$ref": "#/definitions/a"}, "its schema is malformed"),
    ],
)
def test_a_broken_crd_is_an_error_and_never_a_pass(tmp_path, field, cause):
    spec = "spec: {a: x}" if "pattern" in field else "spec: {}"

    run = scan_text(tmp_path, record(a=field), spec)

    [(status, _, message)] = listed(run, "message")
    assert (run.code, status) == (1, "error")
    assert cause in message
    assert "crd.yaml" in message


def test_rules_still_run_when_the_schema_check_that_stops_them_is_off(tmp_path):
    schema = ruled(record(a=NUMBER, b=NUMBER) | {"required": ["b"]}, "self.a > 0")

    both = scan_text(tmp_path, schema, "spec: {a: 0}")
    rules_only = scan_text(tmp_path, schema, "spec: {a: 0}", "--skip", "crd-schema")

    assert listed(both, "rule") == [("violation", "spec.b", "crd-schema")]
    assert listed(rules_only, "rule") == [("violation", "spec", "crd-validation")]


def test_old_objects_feed_transition_rules_and_forgive_what_did_not_change(tmp_path):
    schema = record(
        id=ruled(TEXT, {"rule": "self == oldSelf", "message": "is fixed"}),
        size=NUMBER | {"maximum": 3},
    )
    old = write_yaml(tmp_path / "old.yaml", widget({"id": "a", "size": 9}))

    assert listed(scan_text(tmp_path, schema, "spec: {id: b, size: 9}")) == [
        ("violation", "spec.size")
    ]
    assert listed(
        scan_text(tmp_path, schema, "spec: {id: b, size: 9}", "--old", old), "message"
    ) == [("violation", "spec.id", "is fixed")]


def test_a_fingerprint_survives_reordering_and_rewording_but_not_a_new_value(tmp_path):
    def fingerprints(ports, message):
        schema = record(ports=list_of(ruled(NUMBER, {"rule": "self > 0", "message": message})))
        run = scan_text(tmp_path, schema, f"spec: {{ports: {ports}}}")
        return {each["fingerprint"] for each in run.report["findings"]}

    assert len(fingerprints([-1, 5, -2], "a")) == 2
    assert fingerprints([-1, 5, -2], "a") == fingerprints([5, -2, -1], "b")
    assert fingerprints([-1], "a") != fingerprints([-3], "a")


def test_a_number_that_json_cannot_carry_is_a_violation(tmp_path):
    schema = record(a={"type": "number", "multipleOf": 2}, b=NUMBER)

    run = scan_text(tmp_path, schema, "spec: {a: .inf, b: .nan}")

    assert set(listed(run)) == {("violation", "spec.a"), ("violation", "spec.b")}
