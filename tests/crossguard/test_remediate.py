"""Remediations, and what they must leave as it was."""

import pytest
from pulumi_policy import EnforcementLevel, ResourceValidationPolicy

from plangate.sources.values import SIGNATURE
from tests.crossguard.engine import Engine, rule, secret, verdicts
from tests.support.stacks import UNKNOWN

UNKNOWN_LIST = "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2"
ASSET = {SIGNATURE: "c44067f5952c0a294b673a41bacd8c17", "hash": "ab", "text": "hello"}
DELICATE = {
    "token": secret("s3cr3t"),
    "pin": secret(7),
    "vault": secret({"keys": ["k1", None]}),
    "later": UNKNOWN_LIST,
    "hidden": secret(UNKNOWN),
    "code": ASSET,
    "unset": None,
    "__defaults": [],
    "ratio": 0.25,
}


def mending(remediation, expression="has(self.done)", rule_id="mend", **keys):
    return rule(expression, rule_id, remediation=remediation, enforcement="remediate", **keys)


def mended(tmp_path, remediation, inputs):
    ((policy, result),) = Engine(tmp_path, mending(remediation)).remediate(inputs)
    assert policy == "mend"
    return result


def test_inputs_are_set_and_removed_and_the_rest_goes_back_as_it_came(tmp_path):
    result = mended(tmp_path, "{'done': true, 'old': null}", DELICATE | {"old": 1})

    assert result == DELICATE | {"done": True}


def test_members_of_a_changed_list_go_back_as_they_came(tmp_path):
    kept = {"ip": "10.0.0.0/8"} | DELICATE
    remediation = "{'rules': self.rules.filter(r, r.ip != '0.0.0.0/0')}"

    result = mended(tmp_path, remediation, {"rules": [{"ip": "0.0.0.0/0"}, kept]})

    assert result == {"rules": [kept]}


def test_members_of_a_changed_map_go_back_as_they_came(tmp_path):
    remediation = "{'spec': self.spec.transformMap(k, v, k == 'public' ? false : v)}"

    result = mended(tmp_path, remediation, {"spec": DELICATE | {"public": True}})

    assert result == {"spec": DELICATE | {"public": False}}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("self.token", secret("s3cr3t")),
        ("self.pin", secret(7)),
        ("self.vault.keys[0]", secret("k1")),
        ("'Bearer ' + self.token", secret("Bearer s3cr3t")),
        ("size(self.token) > 3 ? 'long' : 'short'", secret("long")),
        ("self.pin == 7 ? self.code : {}", secret(ASSET)),
        ("[self.ratio, self.pin + 1]", [0.25, secret(8)]),
        ("{self.token: 1}", secret({"s3cr3t": 1})),
        ("['s3cr3t', 'b'].filter(x, x != self.token)", secret(["b"])),
        ("self.later", UNKNOWN_LIST),
        ("self.hidden", secret(UNKNOWN)),
        ("{'n': size(self.later), 'm': 'x'}", {"n": UNKNOWN, "m": "x"}),
    ],
)
def test_what_comes_from_a_secret_is_secret_and_from_an_unknown_is_unknown(
    tmp_path, expression, expected
):
    assert mended(tmp_path, f"{{'done': {expression}}}", DELICATE)["done"] == expected


def test_a_secret_that_is_replaced_stays_secret(tmp_path):
    assert mended(tmp_path, "{'token': 'new'}", DELICATE)["token"] == secret("new")


def test_each_remediation_starts_from_the_one_before_and_hand_written_ones_come_last(tmp_path):
    def double(args):
        return {"n": args.props["n"] * 2}

    engine = Engine(
        tmp_path,
        mending("{'n': 1}", "has(self.n)", "first"),
        mending("{'n': self.n + 10}", "self.n > 10", "second"),
        policies=[
            ResourceValidationPolicy("own", "Own", None, EnforcementLevel.REMEDIATE, None, double)
        ],
    )

    assert engine.remediate({}) == [("first", {"n": 1}), ("second", {"n": 11}), ("own", {"n": 22})]


def test_only_a_violation_that_is_not_waived_is_remediated(tmp_path):
    waiver = {"rule": "mend", "resource": "*::demo", "reason": "a demo"}
    engine = Engine(tmp_path, mending("{'n': 1}", "self.n > 0"), waivers=[waiver])

    assert engine.remediate({"n": 5}) == []
    assert engine.remediate({"n": UNKNOWN}) == []
    assert engine.remediate({"n": 0}, name="demo") == []
    assert engine.remediate({"n": 0}) == [("mend", {"n": 1})]


def test_the_level_decides_whether_a_rule_remediates(tmp_path):
    engine = Engine(tmp_path, rule("has(self.n)", remediation="{'n': 1}"))

    assert engine.remediate({}) == []
    assert engine.configure({"team-rule": "remediate"}).remediate({}) == [("team-rule", {"n": 1})]


@pytest.mark.parametrize(
    ("remediation", "cause"),
    [
        ("{'done': 1 / 0}", "by zero"),
        ("{'done': int(self.token)}", "it failed on a secret value"),
        ("size(self.later) > 0 ? {'done': 1} : {}", "a value that is not known here"),
    ],
)
def test_a_remediation_that_cannot_be_made_says_why_and_the_violation_blocks(
    tmp_path, remediation, cause
):
    engine = Engine(tmp_path, mending(remediation))

    ((_, said),) = engine.remediate(DELICATE)

    assert said.startswith("Not remediated: ")
    assert cause in said
    assert "s3cr3t" not in said
    assert verdicts(engine.analyze(DELICATE)) == [("mend", "x", "mandatory")]


def test_an_exception_in_a_hand_written_remediation_blocks(tmp_path):
    policy = ResourceValidationPolicy(
        "own", "Own", None, EnforcementLevel.REMEDIATE, remediate=lambda args: args.props["no"]
    )
    engine = Engine(tmp_path, rule("true"), policies=[policy])

    assert engine.remediate({"a": 1}) == []
    assert verdicts(engine.analyze({"a": 1})) == [("plangate-error", "x", "mandatory")]


def test_large_inputs_go_back_once_or_not_at_all(tmp_path):
    rules = (
        mending("{'a': 1}", "has(self.a)", "first"),
        mending("{'b': 1}", "has(self.b)", "second"),
    )
    large, too_large = ({"code": "x" * size * 2**20} for size in (3, 5))

    once = Engine(tmp_path, *rules).remediate(large)
    refused = Engine(tmp_path, *rules).remediate(too_large)

    assert once == [("first", {}), ("second", large | {"a": 1, "b": 1})]
    assert {said for _, said in refused} == {
        "Not remediated: the inputs are larger than a pack may send back"
    }


def test_a_member_that_follows_a_null_goes_back_as_it_came(tmp_path):
    result = mended(tmp_path, "{'done': self.files[0]}", {"files": [None, ASSET]})

    assert result["done"] == ASSET
