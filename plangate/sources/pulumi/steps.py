"""The steps of one run, as previews and event logs list them, to a stack."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from plangate.model.inputs import Inputs
from plangate.model.resource import Resource, Stack, Unchecked
from plangate.model.unknowns import NOT_RECORDED, Unknown
from plangate.model.urns import stack_in

from .default_providers import is_default_provider, rebuilt_providers
from .file import NO_PROPERTIES, PulumiFile, Record
from .operations import IMPORTS, is_new, leading_step, new_steps, operation_of

# The steps that the run's summary counts for a resource that exists afterwards.
_COUNTED = ("create", "import", "update", "replace", "same")


class EngineStep(NamedTuple):
    op: str
    urn: str
    old: Record | None
    new: Record | None


def stack_of(steps: Sequence[EngineStep], summary: Mapping[str, int], file: PulumiFile) -> Stack:
    """`summary` counts the steps by op, with those that the file leaves out."""
    by_urn: dict[str, dict[str, EngineStep]] = {}
    for step in filter(_is_about_a_resource, steps):
        by_urn.setdefault(step.urn, {})[step.op] = step
    resources, references, untargeted, listed = [], [], 0, 0
    for urn, own in by_urn.items():
        if (leading := leading_step(own)) is None:
            continue
        step = own[leading]
        if _is_never_created(step):
            untargeted += 1
            continue
        resources.append(resource := _resource(step, own, file))
        references.append(step.new.provider if step.new else "")
        is_counted = resource.op in _COUNTED or leading in ("same", "refresh")
        if is_counted and not is_default_provider(urn):
            listed += 1 + ("import" in own and leading != "import")
    stack = Stack.of(resources, name=next((stack_in(each.urn) for each in steps if each.urn), ""))
    _add_uncounted(stack, rebuilt_providers(references, resources, file))
    ops = [op for own in by_urn.values() for op in own]
    hidden = _hidden(listed + untargeted, summary, file.file)
    stack.complete = not hidden
    stack.unchecked = hidden + new_steps(ops, file.file)
    stack.notes = outside_target(untargeted, file.file)
    return file.adopt(stack)


def _is_about_a_resource(step: EngineStep) -> bool:
    is_old_copy = step.op in ("delete", "refresh") and step.old is not None and step.old.delete
    found_gone = step.op == "refresh" and step.new is None
    is_stateless = is_new(step.op) and not (step.urn or step.old or step.new)
    return not (is_old_copy or found_gone or is_stateless)


def _is_never_created(step: EngineStep) -> bool:
    """The engine shows a new resource outside `--target` as unchanged, with no id and no inputs."""
    old, new = step.old, step.new
    if step.op != "same" or old is None or new is None:
        return False
    return bool(new.provider) and not (old.id or new.id or new.external) and _has_no_inputs(new)


def _has_no_inputs(record: Record) -> bool:
    return record.custom and record.inputs == NO_PROPERTIES


def _resource(step: EngineStep, own: Mapping[str, EngineStep], file: PulumiFile) -> Resource:
    op = operation_of(step.op, own)
    record = step.old if op == "delete" else step.new
    if record is None and is_new(step.op):
        raise file.error(step.urn, f"the operation '{step.op}' is new to this plangate; upgrade it")
    if record is None:
        raise file.error(step.urn, f"its '{step.op}' step does not hold the resource")
    resource = file.resource(record)
    if resource.op != "read":
        resource.op = op
    if step.op in (*IMPORTS, "refresh") and record.provider and _has_no_inputs(record):
        # The step was written before the provider was asked, or it is one of a `.get` resource.
        resource.encoded = Inputs(Unknown("what the provider found", NOT_RECORDED))
    if step.old is not None and op != "create":
        step.old.additional_secret_outputs = [
            *(step.old.additional_secret_outputs or ()),
            *(record.additional_secret_outputs or ()),
        ]
        resource.encoded_old = file.deferred(step.old)
    if step.old is not None and op != "replace":
        resource.provider_id = resource.provider_id or step.old.id or None
    return resource


def _add_uncounted(stack: Stack, resources: list[Resource]) -> None:
    by_type = {each: list(group) for each, group in stack.by_type.items()}
    for resource in resources:
        by_type.setdefault(resource.type, []).append(resource)
    stack.by_type = by_type


def _hidden(listed: int, summary: Mapping[str, int], file: str) -> list[Unchecked]:
    hidden = sum(summary.get(op, 0) for op in _COUNTED) - listed
    if hidden <= 0:
        return []
    noun = "resource" if hidden == 1 else "resources"
    if hidden > summary.get("same", 0):
        message = f"counts {hidden} {noun} that it does not list; was a part of it lost?"
    else:
        advice = "run `pulumi preview --json --show-sames` to check them"
        message = f"leaves out {hidden} unchanged {noun}; {advice}"
    return [Unchecked("hidden-by-preview", hidden, f"{file} {message}")]


def outside_target(count: int, file: str) -> list[str]:
    """The note on new resources that `--target` leaves uncreated."""
    noun = "resource" if count == 1 else "resources"
    note = f"{file} shows {count} new {noun} outside --target, which this run does not create."
    return [note] if count else []


def mark_as_failed(stack: Stack, file: str) -> None:
    # Pulumi's own diagnostics are not quoted, since a provider's error may hold a secret.
    stack.complete = False
    stack.failure = (
        f"{file}: the preview or update that wrote this file failed, so it may lack resources;"
        " mend the errors in its diagnostics and run it again"
    )
