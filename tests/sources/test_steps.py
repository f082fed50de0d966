"""Operations and old inputs, from previews, plans and `--old`."""

import json

import pytest

from plangate.model.errors import InputError
from plangate.sources.formats import read_contents
from plangate_cel import Unknown
from tests.support.cli import plangate
from tests.support.stacks import export, state, write

OLD = state("a:b:C", "db", {"size": 1}, id="i-1")
NEW = state("a:b:C", "db", {"size": 2})


def stack_of(document):
    (stack,) = read_contents(json.dumps(document).encode(), "input").stacks
    return stack


def preview(*steps):
    listed = [{"op": op, "urn": OLD["urn"], "oldState": a, "newState": b} for op, a, b in steps]
    return {"steps": listed, "changeSummary": {}}


def plan(steps, outputs=None, **diff):
    goal = {"type": "a:b:C", "inputDiff": diff}
    return {"resourcePlans": {OLD["urn"]: {"steps": steps, "goal": goal, "state": outputs}}}


@pytest.mark.parametrize(
    ("steps", "op", "size"),
    [
        ([("update", OLD, NEW)], "update", 2),
        ([("import", None, NEW)], "create", 2),
        ([("refresh", OLD, OLD), ("update", OLD, NEW)], "update", 2),
        ([("delete-replaced", OLD, None), ("replace", OLD, NEW)], "replace", 2),
        ([("delete", OLD | {"delete": True}, None), ("same", NEW, NEW)], "same", 2),
        ([("read-replacement", OLD, NEW), ("replace", OLD, NEW)], "read", 2),
        ([("delete", OLD, None)], "delete", 1),
    ],
)
def test_the_steps_of_one_urn_give_one_resource(steps, op, size):
    stack = stack_of(preview(*steps))

    (resource,) = stack
    assert (resource.op, resource.inputs.values) == (op, {"size": size})
    assert stack.size == (op != "delete")


@pytest.mark.parametrize(
    ("step", "cause"),
    [(("teleport", OLD, None), "is new to this plangate"), (("create", None, None), "not hold")],
)
def test_a_step_that_cannot_be_understood_is_refused(step, cause):
    with pytest.raises(InputError, match=cause):
        stack_of(preview(step))


def test_a_planned_create_ignores_what_the_provider_forecasts():
    (resource,) = stack_of(plan(["create"], {"size": 2, "gvc": "guess"}, adds={"size": 2}))

    assert (resource.inputs.values, resource.old) == ({"size": 2}, None)


def test_a_planned_update_knows_the_old_values_that_do_not_change():
    outputs = {"size": 2, "zone": "a", "tag": "x", "gone": 1}
    diff = {"adds": {"tag": "x"}, "updates": {"size": 2}, "deletes": ["gone"]}

    (resource,) = stack_of(plan(["update"], outputs, **diff))

    old = resource.old.values
    assert resource.inputs.values == {"size": 2, "zone": "a", "tag": "x"}
    assert {key: isinstance(old[key], Unknown) for key in old} == {
        "zone": False,
        "size": True,
        "gone": True,
    }


def test_a_plan_without_outputs_leaves_the_inputs_unknown_rather_than_empty():
    (resource,) = stack_of(plan(["same"]))

    assert isinstance(resource.inputs.values, Unknown)


def test_old_files_give_previous_inputs_by_urn_and_by_kubernetes_name(tmp_path):
    def widget(size):
        return {"apiVersion": "a.dev/v1", "kind": "W", "metadata": {"name": "w"}, "size": size}

    rule = """
        id: never-grows
        match: {types: ['*']}
        validations: [{expression: "!oldSelf.hasValue() || self.size <= oldSelf.value().size"}]
    """
    old = write(tmp_path / "old.json", export(OLD, state("kubernetes:a.dev/v1:W", "x", widget(1))))
    new = write(tmp_path / "new.json", export(NEW)), write(tmp_path / "w.json", widget(2))
    scan = ("scan", *new, "--rules", write(tmp_path / "rule.yaml", rule), "--format=json")

    assert plangate(*scan).report["summary"]["violation"] == 0
    assert plangate(*scan, "--old", old).report["summary"]["violation"] == 2


def event_log(*states, **counts):
    steps = [{"op": "create", "urn": each["urn"], "new": each} for each in states]
    events = [{"resourcePreEvent": {"metadata": step}} for step in steps]
    return "\n".join(map(json.dumps, [*events, {"summaryEvent": {"resourceChanges": counts}}]))


@pytest.mark.parametrize(("stack", "checked"), [("dev", ["dev"]), ("prod", ["prod", "dev"])])
def test_events_replace_only_a_preview_of_their_own_stack(stack, checked):
    events = event_log(state("a:b:C", "db", {}, stack=stack), create=1)
    text = f"{json.dumps(preview(('create', None, NEW)))}\n{events}"

    stacks = read_contents(text.encode(), "input").stacks

    assert [resource.stack for each in stacks for resource in each] == checked


def test_changes_that_a_log_has_lost_are_not_called_unchanged():
    (stack,) = read_contents(event_log(NEW, create=3).encode(), "input").stacks

    (gap,) = stack.unchecked
    assert gap.message == "input counts 2 resources that it does not list; was a part of it lost?"
