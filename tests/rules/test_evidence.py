"""A finding's place and evidence, and what a baseline of it then covers."""

import json

import pytest

from tests.support.cli import found
from tests.support.stacks import secret, state


def rule(expression, **more):
    validation = json.dumps({"expression": expression, **more})
    return f'match: {{types: ["a:b:C"]}}\nvalidations: [{validation}]\n'


def thing(**inputs):
    return state("a:b:C", "thing", inputs)


@pytest.mark.parametrize(
    ("expression", "path"),
    [
        ("self.a.all(x, x != 22)", "a[1]"),
        ("self.b.all(x, x != '*')", "b[1]"),
        ("(self.b + self.a).all(x, x != 22)", "a[1]"),
        ("[self.b, self.a].flatten().all(x, x != 22)", "a[1]"),
        ("self.a.filter(x, x > 1).all(x, x != 22)", "a[1]"),
        ("self.c.map(x, x.port).all(x, x != 22)", "c[1].port"),
        ("self.?a.orValue([]).all(i, x, x != 22)", "a[1]"),
        ("cel.bind(ports, self.a, !ports.exists(x, x == 22))", "a"),
        ("self.d.all(k, k != 'bad')", "d.bad"),
        ("self.text.split(',').all(x, x != 'y')", "text"),
        ("resource.inputs.a.all(x, x != 22)", "a[1]"),
    ],
)
def test_small_and_computed_values_have_a_place(scan_with, expression, path):
    inputs = {"a": [1, 22], "b": ["a", "*"], "c": [{"port": 1}, {"port": 22}]}

    run = scan_with(rule(expression), thing(**inputs, d={"ok": 1, "bad": 1}, text="x,y"))

    assert found(run) == [("violation", path)]


@pytest.mark.parametrize(
    ("written", "before", "after"),
    [
        (rule("self.a.all(x, x != '*')"), ["*"], ["*", "*"]),
        (rule("self.a.all(x, x > 1024)"), [22], [23]),
        (rule("!self.a.split(',').exists(x, x == '*')"), "*", "*,b,*"),
        (rule("size(self.a.findAll('[*]')) == 0"), "*", "**"),
        (rule("self.a.all(x, x.startsWith('ok'))"), [1], [1, 2]),
        (rule("self.a.map(x, x.size()).sum() > 0", forEach="a[*]"), [1], [1, "bad"]),
    ],
)
def test_a_baseline_does_not_cover_a_finding_that_got_worse(
    scan_with, tmp_path, written, before, after
):
    baseline = tmp_path / "baseline.json"
    scan_with(written, thing(a=before), flags=("--write-baseline", baseline))

    def code(**inputs):
        return scan_with(written, thing(**inputs), flags=("--baseline", baseline)).code

    assert (code(a=before, unrelated=1), code(a=after)) == (0, 1)


def test_what_unless_reads_is_no_evidence(scan_with):
    def findings(**inputs):
        return scan_with(rule("!self.open", unless="self.fence > 1"), thing(**inputs)).report[
            "findings"
        ]

    assert findings(open=True, fence=2) == []
    assert (
        findings(open=True, fence=0)[0]["fingerprint"]
        == findings(open=True, fence=1)[0]["fingerprint"]
    )
    assert "no such key: fence" in findings(open=True)[0]["message"]


def test_a_null_entry_is_absent_and_later_entries_keep_their_written_index(scan_with):
    run = scan_with(
        rule("item.ip != 'bad'", forEach="a[*]"), thing(a=[None, secret({"ip": "bad"})])
    )

    assert found(run) == [("violation", "a[1]")]
    assert "bad" not in str(run.report["findings"])
    assert scan_with(rule("size(self.a) > 0"), thing(a=[None])).code == 1


@pytest.mark.parametrize(
    "written",
    [
        rule("isSecret(item) || key.matches('x')", forEach="env[*]"),
        rule("int(self.env[0].value) > 0") + "hideValues: true",
        rule("item.value == ''", forEach="env[*]") + "hideValues: true",
    ],
)
def test_a_rule_about_credentials_shows_no_value_even_when_it_fails(scan_with, written):
    run = scan_with(written, thing(env=[{"value": "CANARY"}]), flags=("--explain",))

    assert run.code == 1
    assert "CANARY" not in run.out + run.err


@pytest.mark.parametrize(
    ("written", "value"),
    [
        (rule("self.a != true"), "true"),
        (rule("!(self.a in ['x'])"), ["x"]),
        (rule("!('x' in self.a)"), {"0": "x"}),
        (rule("self.a.all(each, each != 'x')"), {"0": "x"}),
        (rule("self.?a != optional.of(22)"), "22"),
        (rule("item != 'x'", forEach="a[*].b"), {"only": {"c": {"b": "x"}}}),
        (rule("key != 'x'", forEach="a.*"), [{"x": 1}]),
    ],
)
def test_with_strict_types_a_wrong_type_is_an_error_where_cel_would_pass(scan_with, written, value):
    assert found(scan_with(written, thing(a=value))) == []
    assert found(scan_with(written, thing(a=value), pack="strictTypes: true"))[0][0] == "error"


def test_the_name_by_which_a_partner_is_missed_is_no_evidence(scan_with):
    written = rule("anyLinked('a:b:D', p, names(p.inputs.?of, resource, self.?name))")
    other = state("a:b:D", "other", {"of": "another"})

    def fingerprint(name):
        return scan_with(written, thing(name=name), other).report["findings"][0]["fingerprint"]

    assert fingerprint("logs-1a2b3c4") == fingerprint("logs-9f8e7d6")


def test_of_several_optional_fields_the_one_that_is_there_is_the_place(scan_with):
    run = scan_with(rule("!coversInternet([self.?v4, self.?v6])"), thing(v6="::/0"))

    assert found(run) == [("violation", "v6")]


REQUIRED_TAGS = rule("['x', 'y'].all(key, key in self.a)")
PUBLIC = {"Effect": "Allow", "Principal": "*", "Action": "*"}


@pytest.mark.parametrize(
    ("written", "before", "after", "blocks"),
    [
        (REQUIRED_TAGS, {"a": {"x": 1, "z": 1}}, {"a": {"z": 1}}, True),
        (REQUIRED_TAGS, {"a": {"z": 1}}, {"a": {"x": 1, "z": 2}}, False),
        (REQUIRED_TAGS, {"a": ["x", "z"]}, {"a": ["z"]}, True),
        (rule("size(self.a) >= 3"), {"a": [1, 2]}, {"a": [1]}, True),
        (rule("size(self.a) <= 1"), {"a": [1, 2, 3]}, {"a": [1, 2]}, False),
        (rule("sets.contains(self.a, [1, 2])"), {"a": [1, 3]}, {"a": [3]}, True),
        (rule("!('*' in self.a)"), {"a": ["*"]}, {"a": ["read", "*"]}, False),
        (
            rule("item != 0 || self.b == 443", forEach="a[*]"),
            {"a": [0], "b": 80},
            {"a": [0], "b": 22},
            True,
        ),
        (rule("item != 0 || size(self.a) > 9", forEach="a[*]"), {"a": [0]}, {"a": [0, 1]}, False),
        (
            rule("!isPublicPolicy(self.a)"),
            {"a": json.dumps({"Statement": PUBLIC})},
            {"a": json.dumps({"Statement": [PUBLIC]}, indent=2)},
            False,
        ),
    ],
)
def test_a_baseline_follows_the_part_of_a_list_or_map_that_decided(
    scan_with, tmp_path, written, before, after, blocks
):
    baseline = tmp_path / "baseline.json"
    scan_with(written, thing(**before), flags=("--write-baseline", baseline))

    assert scan_with(written, thing(**before), flags=("--baseline", baseline)).code == 0
    assert scan_with(written, thing(**after), flags=("--baseline", baseline)).code == blocks


def test_unknown_takes_no_computed_text_which_could_hold_a_secret(scan_with):
    run = scan_with(rule("unknown('the key ' + self.a)"), thing(a=secret("CANARY")))

    assert (run.code, "CANARY" in run.out + run.err) == (2, False)
