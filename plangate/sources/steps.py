"""The engine's steps, which previews, plans and event logs all list, to one op for each URN."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from plangate.model.resource import Operation, Resource, Stack, Unchecked

from .pulumi_file import PulumiFile, Record

# Where a URN has several steps, the one listed first here speaks for it.
_OPERATIONS: dict[str, Operation | Literal["read"]] = {
    "create-replacement": "replace",
    "import-replacement": "replace",
    "read-replacement": "read",
    "read": "read",
    "replace": "replace",
    "create": "create",
    "import": "create",
    "update": "update",
    "same": "same",
    "delete": "delete",
    "refresh": "same",
    "diff": "same",
}
_RANKS = {step: rank for rank, step in enumerate(_OPERATIONS)}
# These remove an old copy or a read, and say nothing of a resource of the stack.
_CLEAN_UPS = frozenset({"delete-replaced", "discard", "discard-replaced", "remove-pending-replace"})
_COUNTED = ("create", "import", "update", "replace", "same")


class Step(NamedTuple):
    op: str
    urn: str
    old: Record | None
    new: Record | None


def leading_step(steps: Iterable[str], urn: str, file: PulumiFile) -> str | None:
    """Which of one URN's steps speaks for it."""
    telling = [step for step in steps if step not in _CLEAN_UPS]
    for step in telling:
        if step not in _RANKS:
            raise file.error(urn, f"the operation '{step}' is new to this plangate; upgrade it")
    return min(telling, key=_RANKS.__getitem__, default=None)


def operation_of(step: str) -> Operation | Literal["read"]:
    return _OPERATIONS[step]


def resources_of(steps: Iterable[Step], file: PulumiFile) -> list[Resource]:
    by_urn: dict[str, dict[str, Step]] = {}
    for step in steps:
        is_old_copy = step.op == "delete" and step.old is not None and step.old.delete
        found_gone = step.op == "refresh" and step.new is None
        if not is_old_copy and not found_gone:
            by_urn.setdefault(step.urn, {})[step.op] = step
    leading = ((each, leading_step(each, urn, file)) for urn, each in by_urn.items())
    return [_resource(each[op], file) for each, op in leading if op]


def _resource(step: Step, file: PulumiFile) -> Resource:
    op = _OPERATIONS[step.op]
    record = step.old if op == "delete" else step.new
    if record is None:
        raise file.error(step.urn, f"its '{step.op}' step does not hold the resource")
    resource = file.resource(record)
    if resource.op != "read":
        resource.op = op
    if step.old is not None and op != "create":
        resource.encoded_old = file.deferred(step.old)
        if op != "replace":
            resource.provider_id = resource.provider_id or step.old.id or None
    return resource


def stack_of(resources: list[Resource], summary: Mapping[str, int], file: PulumiFile) -> Stack:
    """`summary` counts the resources by op, with those that the steps leave out."""
    shown = [each for each in resources if each.op in _COUNTED and not _is_default_provider(each)]
    hidden = sum(summary.get(op, 0) for op in _COUNTED) - len(shown)
    stack = Stack.of(resources, complete=hidden <= 0)
    if hidden > 0:
        message = f"{file.file} {_left_out(hidden, summary.get('same', 0))}"
        stack.unchecked = [Unchecked("hidden-by-preview", hidden, message)]
    return stack


def _left_out(hidden: int, unchanged: int) -> str:
    noun = "resource" if hidden == 1 else "resources"
    if hidden > unchanged:
        return f"counts {hidden} {noun} that it does not list; was a part of it lost?"
    advice = "run `pulumi preview --json --show-sames` to check them"
    return f"leaves out {hidden} unchanged {noun}; {advice}"


def _is_default_provider(resource: Resource) -> bool:
    """The summary never counts these."""
    is_provider = resource.type.startswith("pulumi:providers:")
    return is_provider and resource.name.partition("_")[0] == "default"


def failure(file: PulumiFile) -> str:
    # Pulumi's own diagnostics are not quoted, since a provider's error may hold a secret.
    return (
        f"{file.file}: the preview or update that wrote this file failed, so it may lack resources;"
        " mend the errors in its diagnostics and run it again"
    )
