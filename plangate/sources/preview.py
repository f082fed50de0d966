"""`pulumi preview --json`."""

from msgspec import Struct

from plangate.model.errors import InputError
from plangate.model.resource import Stack

from .pulumi_file import PulumiFile, Record, Text
from .steps import Step, failure, resources_of, stack_of


class _Step(Struct, rename="camel"):
    op: Text
    urn: Text
    old_state: Record | None = None
    new_state: Record | None = None


class Diagnostic(Struct):
    severity: str = ""


class Preview(Struct, rename="camel"):
    steps: list[_Step] | None = None
    diagnostics: list[Diagnostic] | None = None
    change_summary: dict[str, int] | None = None


def read_preview(preview: Preview, file: PulumiFile) -> Stack:
    steps = [
        Step(each.op, each.urn, each.old_state, each.new_state) for each in preview.steps or ()
    ]
    summary = preview.change_summary or {}
    stack = stack_of(resources_of(steps, file), summary, file)
    if any(each.severity == "error" for each in preview.diagnostics or ()):
        stack.failure, stack.complete = failure(file), False
    elif not steps and any(count for op, count in summary.items() if op != "same"):
        raise InputError("the preview counts changes but lists no steps", file.file)
    return stack
