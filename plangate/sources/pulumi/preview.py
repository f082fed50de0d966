"""`pulumi preview --json`."""

from typing import Any

from msgspec import Struct

from plangate.documents.json_reader import JsonValue
from plangate.model.errors import InputError
from plangate.model.resource import Stack, Unchecked

from ..input_file import Contents, InputFile
from .file import PulumiFile, Record, Text
from .steps import EngineStep, mark_as_failed, stack_of


class _Step(Struct, rename="camel"):
    op: Text
    urn: str
    old_state: Record | None = None
    new_state: Record | None = None


class Diagnostic(Struct):
    severity: str = ""


class _Preview(Struct, rename="camel"):
    """Pulumi leaves out a config that is empty."""

    config: dict[str, Any] | None = None
    steps: list[_Step] | None = None
    diagnostics: list[Diagnostic] | None = None
    change_summary: dict[str, int] | None = None


def read_previews(file: InputFile, values: list[JsonValue]) -> Contents:
    previews = [file.decode(each, _Preview, "Pulumi preview") for each in values]
    return Contents([_stack(each, PulumiFile(file, each.config or {})) for each in previews])


def _stack(preview: _Preview, file: PulumiFile) -> Stack:
    steps = [
        EngineStep(each.op, each.urn, each.old_state, each.new_state)
        for each in preview.steps or ()
    ]
    summary = preview.change_summary or {}
    stack = stack_of(steps, summary, file)
    stack.unchecked = [*stack.unchecked, *_unseen_drift(steps, summary, file.file)]
    if any(each.severity == "error" for each in preview.diagnostics or ()):
        mark_as_failed(stack, file.file)
    elif not steps and any(count for op, count in summary.items() if op != "same"):
        raise InputError("the preview counts changes but lists no steps", file.file)
    return stack


def _unseen_drift(steps: list[EngineStep], summary: dict[str, int], file: str) -> list[Unchecked]:
    """A `refresh` step holds the state from before, and only newer CLIs swap in what they found."""
    ops = [step.op for step in steps]
    drifted = summary.get("update", 0) - ops.count("update")
    if drifted <= 0 or "refresh" not in ops:
        return []
    message = (
        f"{file} counts changes that its refresh found, but does not show them; scan the event log"
        " of the refresh, or export the stack after it"
    )
    return [Unchecked("hidden-by-preview", drifted, message)]
