"""Rules as named policies, and `--policy-pack-config`."""

import pytest
from google.protobuf.json_format import MessageToDict
from pulumi.runtime.proto import analyzer_pb2

from plangate.rules.loading.builtin import builtin_rules
from tests.crossguard.engine import Aborted, Engine, rule, verdicts

LIMIT = rule("self.size % params.step == 0", "limit", title="Even sizes", params={"step": 2})


@pytest.fixture
def engine(tmp_path):
    return Engine(
        tmp_path,
        LIMIT,
        rule("false", "hint", enforcement="advisory"),
        rule("false", "opt-in", enforcement="disabled"),
        rule("false", "skipped"),
        skip=["skipped"],
    )


def levels(engine, size=3):
    return {policy: level for policy, _, level in verdicts(engine.analyze({"size": size}))}


def test_each_built_in_rule_that_is_on_is_a_policy_with_its_level(tmp_path):
    declared = Engine(tmp_path).declared()

    expected = {each.id: each.info.enforcement for each in builtin_rules()}
    expected |= {"crd-validation": "mandatory", "crd-schema": "mandatory"}
    assert {
        name: analyzer_pb2.EnforcementLevel.Name(each.enforcementLevel).lower()
        for name, each in declared.items()
    } == {name: level for name, level in expected.items() if level != "disabled"}


def test_a_policy_has_its_title_and_a_schema_for_its_parameters(engine):
    policy = engine.declared()["limit"]

    assert policy.description == "Even sizes"
    assert MessageToDict(policy.configSchema.properties) == {
        "step": {"type": "number", "description": "The default is 2."}
    }


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({}, {"limit": "mandatory", "hint": "advisory"}),
        ({"limit": "disabled", "hint": "mandatory"}, {"hint": "mandatory"}),
        ({"all": "advisory"}, {"limit": "advisory", "hint": "advisory"}),
        ({"all": "mandatory"}, {"limit": "mandatory", "hint": "mandatory"}),
        ({"all": "remediate"}, {"limit": "mandatory", "hint": "mandatory"}),
        ({"all": "disabled"}, {}),
        ({"all": "disabled", "skipped": "advisory"}, {"skipped": "advisory"}),
        (
            {"all": "mandatory", "opt-in": "mandatory"},
            {"limit": "mandatory", "hint": "mandatory", "opt-in": "mandatory"},
        ),
    ],
)
def test_all_reaches_the_rules_that_are_on_and_a_name_reaches_any(engine, config, expected):
    assert levels(engine.configure(config)) == expected


def test_a_parameter_that_arrives_as_a_double_is_an_int_again(engine):
    engine.configure({"limit": {"step": 3.0}, "hint": "disabled"})

    assert levels(engine, size=9) == {}
    assert levels(engine, size=4) == {"limit": "mandatory"}


def test_a_level_from_the_engine_keeps_the_parameters_from_plangate_yaml(tmp_path):
    engine = Engine(tmp_path, LIMIT, overrides={"limit": {"params": {"step": 3}}})

    assert levels(engine.configure({"limit": "advisory"}), size=4) == {"limit": "advisory"}


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"limti": "advisory"}, "the pack has no policy 'limti'; did you mean 'limit'?"),
        ({"limit": {"steps": 3}}, "the rule limit has no parameter 'steps'; did you mean 'step'?"),
        ({"limit": {"step": "3"}}, "the parameter 'step' of limit must be a number, not text"),
    ],
)
def test_a_mistake_in_the_config_stops_the_run(engine, config, message):
    with pytest.raises(Aborted) as caught:
        engine.configure(config)

    assert str(caught.value) == f"plangate: {message}"
