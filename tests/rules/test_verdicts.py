"""What a user's rule finds, and where."""

import json

import pytest

from tests.support.cli import found, plangate
from tests.support.stacks import UNKNOWN, acl, encrypted, export, secret, state, write

TYPE = "test:index:Thing"


@pytest.fixture
def scan(tmp_path):
    def run(inputs, *validations, flags=("--format=json",), match=None, **rule):
        validations = [{"expression": v} if isinstance(v, str) else v for v in validations]
        match = {"types": [TYPE]} | (match or {})
        rule |= {"id": "r", "title": "Title", "match": match, "validations": validations}
        stack = write(tmp_path / "state.json", export(state(TYPE, "thing", inputs)))
        return plangate("scan", stack, "--rules", write(tmp_path / "r.yaml", rule), *flags)

    return run


def each(path, expression, **more):
    return {"forEach": path, "expression": expression, **more}


def test_an_unknown_value_hides_nothing_that_is_known(tmp_path):
    only = ("--only=scaleway-k8s-acl-no-open-cidr", "--format=json")
    both = write(tmp_path / "both.json", export(acl("api", UNKNOWN, "0.0.0.0/0")))
    alone = write(tmp_path / "alone.json", export(acl("api", UNKNOWN)))

    blocked, open_question = plangate("scan", both, *only), plangate("scan", alone, *only)

    assert (blocked.code, found(blocked)) == (1, [("violation", "aclRules[1].ip")])
    assert (open_question.code, found(open_question)) == (0, [("unknown", "aclRules[0].ip")])
    assert "aclRules[0].ip" in open_question.report["findings"][0]["message"]
    assert plangate("scan", alone, *only, "--on-unknown=fail").code == 1


@pytest.mark.parametrize(
    ("expression", "path"),
    [
        ("self.rules.all(r, !has(r.ip) || r.ip != 'bad')", "rules[2].ip"),
        ("!self.rules.exists(r, r.?ip.orValue('') == 'bad')", "rules[2].ip"),
        ("self.rules.filter(r, has(r.ip) && r.ip == 'bad').size() == 0", "rules[2].ip"),
        ("self.rules.exists(r, has(r.port))", "rules"),
        ("self.tier != 'prod' || self.replicas > 1", "replicas"),
        ("self.tier == 'prod' ? self.replicas > 1 : true", "replicas"),
        ("self.tier == 'prod' && self.replicas > 1", "replicas"),
        ("has(self.owner)", "owner"),
        ("self.?backup.?enabled.orValue(false)", "backup.enabled"),
        ("self.tags['a/b'] == 'x'", 'tags["a/b"]'),
        ("variables.enough", "replicas"),
        ("resource.stack == 'prod'", ""),
    ],
)
def test_a_violation_names_the_field_that_decided_it(scan, expression, path):
    rules = [{"ip": "good"}, {}, {"ip": "bad"}]
    inputs = {"tier": "prod", "replicas": 1, "rules": rules, "tags": {"a/b": "y"}}
    variables = [{"name": "enough", "expression": "self.replicas > 1"}]

    (finding,) = scan(inputs, expression, variables=variables).report["findings"]

    assert (finding["status"], finding["path"] or "") == ("violation", path)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, []),
        ({"a": [{}, None, {"b": None}, {"b": 1}]}, []),
        ({"a": [{"b": 0}, {"b": 0}]}, [("violation", "a[0].b"), ("violation", "a[1].b")]),
        ({"a": {"x": {"b": 0}}}, [("violation", "a.x.b")]),
        ({"a": UNKNOWN}, [("unknown", "a")]),
        ({"a": [encrypted(), {"b": 1}]}, [("unknown", "a[0]")]),
        ({"a": [UNKNOWN, {"b": 0}]}, [("violation", "a[1].b")]),
        ({"a": "text"}, [("error", "a")]),
        ({"a": [{"b": "x"}, {"b": "y"}, {"b": 0}]}, [("error", "a[0].b"), ("violation", "a[2].b")]),
    ],
)
def test_for_each_judges_every_item_that_is_there(scan, inputs, expected):
    assert found(scan(inputs, each("a[*].b", "item > 0"))) == expected


def test_a_variable_that_reads_the_item_is_evaluated_for_each(scan):
    variables = [{"name": "twice", "expression": "item * params.factor"}]
    message = "'%s is %d'.format([key, variables.twice])"
    validation = each("a[*]", "variables.twice < 5", messageExpression=message)

    run = scan({"a": {"x": 1, "y": 3}}, validation, variables=variables, params={"factor": 2})

    assert [finding["message"] for finding in run.report["findings"]] == ["y is 6"]


def test_a_variable_that_is_not_read_cannot_fail(scan):
    variables = [{"name": "broken", "expression": "self.missing"}]

    assert scan({}, "true || variables.broken", variables=variables).code == 0


def test_whole_numbers_are_ints_and_mix_with_doubles(scan):
    assert scan({"port": 8080.0}, "self.port % 2 == 0 && self.port * 0.5 == 4040").code == 0


@pytest.mark.parametrize(
    ("tier", "size", "expected"),
    [
        ("dev", 0, []),
        ("prod", 0, ["violation"]),
        (UNKNOWN, 0, ["unknown"]),
        (UNKNOWN, 1, []),
        (None, 1, ["error"]),
    ],
)
def test_when_is_three_valued(scan, tier, size, expected):
    run = scan({"tier": tier, "size": size}, "self.size > 0", match={"when": "self.tier == 'prod'"})

    assert [status for status, _ in found(run)] == expected


@pytest.mark.parametrize(
    ("expression", "cause"),
    [("self.missing == 1", "no such key: missing"), ("self.size", "of type int, not bool")],
)
def test_an_error_blocks_and_other_validations_still_run(scan, expression, cause):
    run = scan({"size": 1}, expression, "self.size > 1")

    by_status = {finding["status"]: finding for finding in run.report["findings"]}
    assert by_status.keys() == {"error", "violation"}
    assert by_status["error"]["blocking"]
    assert cause in by_status["error"]["message"]


@pytest.mark.parametrize("message", ["self.missing", "1", "' '", "self.later"])
def test_a_message_expression_that_gives_no_text_falls_back(scan, message):
    run = scan({"later": UNKNOWN}, {"expression": "false", "messageExpression": message})

    assert run.report["findings"][0]["message"] == "Title"


SHOUT = "'short: ' + self.token.upperAscii()"


@pytest.mark.parametrize(
    ("validation", "status"),
    [
        ({"expression": "size(self.token) > 20", "messageExpression": SHOUT}, "violation"),
        ({"expression": "int(self.token) > 0"}, "error"),
        ({"expression": "self.plain[self.token] > 0"}, "error"),
        ({"expression": "self.plain[?self.token].hasValue()"}, "violation"),
        ({"expression": "self.keyed.all(k, self.keyed[k] > 1)"}, "violation"),
        ({"expression": "self.list == []"}, "violation"),
        ({"expression": "false", "messageExpression": "'%s'.format([self])"}, "violation"),
        ({"expression": "variables.parsed > 0"}, "error"),
        (each("keyed[*]", "item > 1", messageExpression="key"), "violation"),
        (each("list[*]", "item == ''", messageExpression="item"), "violation"),
    ],
)
def test_a_secret_is_judged_and_never_shown(scan, tmp_path, validation, status):
    value = "s3cr3t-value"
    inputs = {"token": secret(value), "plain": {}, "keyed": secret({value: 1})}
    inputs["list"] = [secret(value)]
    variables = [{"name": "parsed", "expression": "int(self.token)"}]
    report, baseline = tmp_path / "report.json", tmp_path / "baseline"
    flags = ("--explain", f"--output=json={report}")

    run = scan(inputs, validation, variables=variables, flags=flags)
    findings = json.loads(report.read_text())["findings"]
    scan(inputs, validation, variables=variables, flags=("--write-baseline", baseline))

    assert [finding["status"] for finding in findings] == [status]
    assert "s3cr3t" not in (run.out + run.err + str(findings) + baseline.read_text()).lower()


def test_a_message_that_reads_no_secret_is_kept_beside_one(scan):
    validation = {"expression": "self.token == ''", "messageExpression": "'in ' + self.zone"}

    run = scan({"token": secret("x"), "zone": "paris"}, validation)

    assert run.report["findings"][0]["message"] == "in paris"


def test_a_fingerprint_survives_reordering_and_rewording(scan):
    def fingerprints(values, message):
        run = scan({"a": values}, each("a[*]", "item > 2", message=message))
        return sorted(finding["fingerprint"] for finding in run.report["findings"])

    assert fingerprints([1, 2, 3], "small") == fingerprints([3, 2, 1], "too small")
    assert len(set(fingerprints([1, 1, 2], "small"))) == 3


def test_a_rule_that_matched_nothing_is_named(scan):
    run = scan({}, "false", match={"types": ["test:index:Thnig"]}, flags=())

    assert run.code == 0
    assert "The rule r matched no resource." in run.out


def test_a_remediation_is_shown_as_the_suggested_fix(scan):
    run = scan({"tls": False, "old": 1}, "self.tls", remediation="{'tls': true, 'old': null}")

    assert run.report["findings"][0]["suggestion"] == "set tls to true; remove old"
