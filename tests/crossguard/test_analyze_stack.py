"""What waits for the whole stack: other resources, late CRDs, and what was not checked."""

import pytest

from plangate.rules.running.runner import RuleRunner
from tests.crossguard.engine import THING, Engine, rule, urn, verdicts
from tests.support.stacks import UNKNOWN

HOST = "test:index:Host"
WIDGET = "kubernetes:example.com/v1:Widget"
CRD = "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition"
CONFIG_MAP = "kubernetes:core/v1:ConfigMap"
NAMESPACE = "kubernetes:core/v1:Namespace"


def test_a_rule_sees_the_inputs_of_resources_that_come_later_and_not_their_outputs(tmp_path):
    engine = Engine(tmp_path, rule(f"stack.ofType('{HOST}').exists(h, h.inputs.name == self.host)"))

    assert engine.analyze({"host": "a"}, name="good") == []
    assert engine.analyze({"host": "b"}, name="bad") == []
    assert engine.analyze({"name": "a"}, HOST, outputs={"name": "b"}) == []

    assert verdicts(engine.finish()) == [("team-rule", "bad", "mandatory")]


def test_dependencies_link_resources_whose_ids_are_unknown_and_those_that_are_read(tmp_path):
    engine = Engine(tmp_path, rule(f"size(dependenciesOf(self.host, '{HOST}')) == 1"))
    engine.analyze({"name": "a"}, HOST, "new")
    engine.analyze({"host": UNKNOWN}, name="to-new", depends={"host": urn(HOST, "new")})
    engine.analyze({"host": "id-7"}, name="to-read", depends={"host": urn(HOST, "read")})
    engine.analyze({"host": UNKNOWN}, name="to-none")

    assert verdicts(engine.finish()) == [("team-rule", "to-none", "mandatory")]


@pytest.mark.parametrize(
    ("outputs", "is_preview", "levels"),
    [
        ({"id": "h-1"}, True, []),
        ({"id": "h-2"}, False, ["mandatory"]),
        ({"id": ""}, True, ["mandatory"]),
        ({"id": UNKNOWN}, True, ["mandatory"]),
        ({}, True, ["mandatory"]),
        ({}, False, ["advisory"]),
    ],
)
def test_an_id_is_taken_from_the_outputs(tmp_path, outputs, is_preview, levels):
    has_id = rule("resource.?providerId.orValue('') == 'h-1'")
    engine = Engine(tmp_path, has_id, is_preview=is_preview)

    found = engine.analyze({"a": 1}, outputs=outputs) + engine.finish()

    assert [each.level for each in found] == levels


def test_a_rule_on_the_parent_waits_for_it(tmp_path):
    engine = Engine(tmp_path, rule("resource.options.parent.endsWith('::team')"))

    assert engine.analyze({"a": 1}, name="good", parent=urn(HOST, "team")) == []
    assert engine.analyze({"a": 1}, name="bad", parent=urn(HOST, "other")) == []
    assert verdicts(engine.finish()) == [("team-rule", "bad", "mandatory")]


def test_an_exception_at_the_end_blocks(tmp_path, monkeypatch):
    monkeypatch.setattr(RuleRunner, "check", lambda *_: 1 / 0)
    engine = Engine(tmp_path, rule(f"size(stack.ofType('{HOST}')) == 0"))
    engine.analyze({"a": 1})

    assert verdicts(engine.finish()) == [("plangate-error", "", "mandatory")]


def test_a_resource_that_skipped_analyze_is_said_to_be_unchecked(tmp_path):
    engine = Engine(tmp_path, rule("false"), onUnchecked="fail")
    engine.register(THING, "imported")
    engine.register(HOST, "unwanted")

    (found,) = engine.finish()

    assert (found.policy, found.level) == ("unchecked-not-shown", "mandatory")
    assert "the inputs of imported to the policy pack" in found.message


@pytest.mark.parametrize(
    ("guard", "undecided"),
    [
        (rule("!oldSelf.hasValue() || oldSelf.value().a == self.a"), True),
        (rule("oldSelf.hasValue() || self.a > 1"), True),
        (rule("resource.op != 'replace'"), True),
        (rule("false", match={"types": [THING], "operations": ["replace"]}), True),
        (rule("false", match={"types": [THING], "operations": ["delete"]}), False),
    ],
)
def test_a_guard_on_change_says_once_that_a_pack_cannot_judge_it(tmp_path, guard, undecided):
    engine = Engine(tmp_path, guard)

    assert [each for name in "ab" for each in engine.analyze({"a": 1}, name=name)] == []
    (found,) = engine.finish()

    assert (found.policy, found.level) == ("team-rule", "advisory")
    assert "needs the operation or the old inputs" in found.message
    assert found.message.endswith("undecided: a, b") == undecided


def test_a_guard_on_change_blocks_what_is_wrong_whatever_came_before(tmp_path):
    engine = Engine(tmp_path, rule("self.a > 1 && (!oldSelf.hasValue() || oldSelf.value().a > 0)"))

    assert verdicts(engine.analyze({"a": 1})) == [("team-rule", "x", "mandatory")]


def test_a_guard_on_change_that_matches_nothing_says_nothing(tmp_path):
    engine = Engine(tmp_path, rule("resource.op != 'replace'"))
    engine.analyze({"a": 1}, HOST)

    assert engine.finish() == []


def kubernetes_object(api_version, kind, name, namespace=None, labels=None, **fields):
    metadata = {"name": name, "namespace": namespace, "labels": labels}
    metadata = {key: value for key, value in metadata.items() if value}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def widget(low, high):
    return kubernetes_object("example.com/v1", "Widget", "w", spec={"min": low, "max": high})


def widget_crd():
    spec = {
        "type": "object",
        "properties": {"min": {"type": "integer"}, "max": {"type": "integer"}},
        "x-kubernetes-validations": [{"rule": "self.min <= self.max", "message": "min > max"}],
    }
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    definition = {
        "group": "example.com",
        "scope": "Namespaced",
        "names": {"kind": "Widget", "plural": "widgets"},
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    return kubernetes_object(
        "apiextensions.k8s.io/v1",
        "CustomResourceDefinition",
        "widgets.example.com",
        spec=definition,
    )


def test_a_custom_resource_is_checked_once_whether_its_crd_comes_before_or_after(tmp_path):
    engine = Engine(tmp_path, only=["crd-*"])

    assert engine.analyze(widget(5, 1), WIDGET, "early") == []
    assert engine.analyze(widget_crd(), CRD, "crd") == []
    late = engine.analyze(widget(5, 1), WIDGET, "late")
    assert engine.analyze(widget_crd(), CRD, "again") == []

    assert verdicts(late) == [("crd-validation", "late", "mandatory")]
    assert verdicts(engine.finish()) == [("crd-validation", "early", "mandatory")]


def test_a_new_object_outside_the_targets_is_unchecked_and_does_not_block(tmp_path):
    engine = Engine(tmp_path)
    engine.analyze(widget_crd(), CRD, "crd")

    assert engine.analyze({}, WIDGET, "untargeted") == []
    assert verdicts(engine.finish()) == [("unchecked-not-shown", "", "advisory")]


@pytest.mark.parametrize(("reaction", "level"), [("warn", "advisory"), ("fail", "mandatory")])
def test_custom_resources_with_no_schema_are_listed_once(tmp_path, reaction, level):
    engine = Engine(tmp_path, only=["crd-*"], onUnchecked=reaction)
    for name in "ab":
        assert engine.analyze(widget(5, 1), WIDGET, name) == []

    (found,) = engine.finish()

    assert (found.policy, found.level) == ("unchecked-no-schema", level)
    assert "Widget (example.com/v1)" in found.message


def admission_policy(name, expression):
    rules = {"apiGroups": [""], "apiVersions": ["v1"], "operations": ["*"]}
    spec = {
        "matchConstraints": {"resourceRules": [rules | {"resources": ["configmaps"]}]},
        "validations": [{"expression": expression}],
    }
    return kubernetes_object(
        "admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", name, spec=spec
    )


def test_an_admission_policy_blocks_at_once_or_waits_for_the_namespace(tmp_path):
    engine = Engine(
        tmp_path,
        admission_policy("has-data", "has(object.data)"),
        admission_policy("not-frozen", "namespaceObject.metadata.labels.state != 'frozen'"),
    )
    config_map = kubernetes_object("v1", "ConfigMap", "settings", "shop")
    namespace = kubernetes_object("v1", "Namespace", "shop", labels={"state": "frozen"})

    at_once = engine.analyze(config_map, CONFIG_MAP, "settings")
    engine.analyze(namespace, NAMESPACE, "shop")

    assert {"has-data", "not-frozen"} <= engine.declared().keys()
    assert verdicts(at_once) == [("has-data", "settings", "mandatory")]
    assert verdicts(engine.finish()) == [("not-frozen", "settings", "mandatory")]
