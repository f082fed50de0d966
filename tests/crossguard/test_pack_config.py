"""Rules as named policies, and `--policy-pack-config`."""

import pytest
from google.protobuf.json_format import MessageToDict
from pulumi.runtime.proto import analyzer_pb2

from plangate.kubernetes import CRD_RULES
from plangate.rules.loading.builtin import builtin_rules
from tests.crossguard.engine import Aborted, Engine, rule, verdicts
from tests.support.stacks import write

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
    expected |= {each.id: each.enforcement for each in CRD_RULES}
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
        ({"team:size": "advisory"}, "the pack has no policy 'size'"),
        ({"team:all": "advisory"}, "Pulumi does not apply 'team:all' to a local pack; write 'all'"),
        ({"limit": {"steps": 3}}, "the rule limit has no parameter 'steps'; did you mean 'step'?"),
        ({"limit": {"step": "3"}}, "the parameter 'step' of limit must be a number, not text"),
    ],
)
def test_a_mistake_in_the_config_stops_the_run(engine, config, message):
    with pytest.raises(Aborted) as caught:
        engine.configure(config)

    assert str(caught.value) == f"plangate: {message}"


def test_the_keys_of_other_packs_are_left_to_them(engine):
    others = {"s3-no-public-read": "disabled", "awsguard:limit": "disabled", "limiter": "disabled"}

    engine.configure(others | {"team:hint": "mandatory"})

    assert levels(engine) == {"limit": "mandatory", "hint": "mandatory"}
    assert [each.message for each in engine.finish()] == [
        "The config for 'limiter' was left to other packs; did you mean 'limit'?"
    ]


def test_a_framework_switches_its_rules_on_and_is_named_in_their_metadata(tmp_path):
    controls = [
        {"id": "A.1", "title": "Sizes are even", "rules": ["limit"]},
        {"id": "A.2", "title": "Sizes are planned", "rules": ["limit"]},
    ]
    framework = {"id": "house", "title": "House rules", "version": "2", "controls": controls}
    write(tmp_path / "house.yaml", framework)
    engine = Engine(tmp_path, LIMIT | {"enforcement": "disabled"}, frameworks=["house.yaml"])

    policy = engine.declared()["limit"]

    assert levels(engine.configure({})) == {"limit": "mandatory"}
    assert policy.tags == ["house:A.1", "house:A.2"]
    assert MessageToDict(policy.framework) == {
        "name": "House rules",
        "version": "2",
        "reference": "A.1, A.2",
        "specification": "Sizes are even; Sizes are planned",
    }
