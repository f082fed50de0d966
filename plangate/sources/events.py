"""Engine events: `--event-log`, `pulumi up --json`, and streamed previews."""

from collections.abc import Iterable

from msgspec import Raw, Struct, structs

from plangate.model.errors import InputError
from plangate.model.resource import Resource, Stack
from plangate.model.unknowns import NO_OPTION, Unknown

from .preview import Diagnostic
from .pulumi_file import PulumiFile, Record, Text
from .steps import Step, failure, resources_of, stack_of

_UNRECORDED_OPTIONS = {
    "retain_on_delete": Unknown("resource.options.retainOnDelete", NO_OPTION),
    "additional_secret_outputs": Unknown("resource.options.additionalSecretOutputs", NO_OPTION),
}


class _Metadata(Struct):
    op: Text
    urn: Text
    old: Record | None = None
    new: Record | None = None


class _StepEvent(Struct):
    metadata: _Metadata


class _Summary(Struct, rename="camel"):
    resource_changes: dict[str, int] | None = None
    result: str = ""


class Event(Struct, rename="camel"):
    prelude_event: dict[str, Raw] | None = None
    resource_pre_event: _StepEvent | None = None
    res_op_failed_event: dict[str, Raw] | None = None
    diagnostic_event: Diagnostic | None = None
    summary_event: _Summary | None = None

    @property
    def reports_failure(self) -> bool:
        return (
            self.res_op_failed_event is not None
            or (self.diagnostic_event is not None and self.diagnostic_event.severity == "error")
            or (self.summary_event is not None and self.summary_event.result.lower() in _FAILED)
        )


_FAILED = ("failed", "canceled")


def read_events(events: list[Event], file: PulumiFile) -> Stack:
    """Where the log holds several runs, such as a preview and its update, the later one wins."""
    resources: dict[str, Resource] = {}
    summary: dict[str, int] = {}
    steps: list[Step] = []
    is_finished = False
    for event in events:
        if event.resource_pre_event:
            steps.append(Step(*structs.astuple(event.resource_pre_event.metadata)))
        if event.resource_pre_event or event.prelude_event is not None:
            is_finished = False
        if event.summary_event:
            resources.update((each.id, each) for each in _resources(steps, file))
            summary, steps, is_finished = event.summary_event.resource_changes or {}, [], True
    has_failed = any(event.reports_failure for event in events)
    if not is_finished and not has_failed:
        raise InputError("the event log is cut off: it ends before the run's summary", file.file)
    resources.update((each.id, each) for each in _resources(steps, file))
    stack = stack_of(list(resources.values()), summary, file)
    if has_failed:
        stack.failure, stack.complete = failure(file), False
    return stack


def _resources(steps: Iterable[Step], file: PulumiFile) -> list[Resource]:
    resources = resources_of(steps, file)
    for resource in resources:
        resource.dependencies = None
        resource.options = structs.replace(resource.options, **_UNRECORDED_OPTIONS)
    return resources
