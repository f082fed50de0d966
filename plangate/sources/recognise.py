"""One file's content to stacks or manifests, by what it holds and never by its name."""

import os
from collections.abc import Mapping
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import Raw

from plangate.documents.json_reader import JsonValue, line_at
from plangate.documents.reader import json_values, read_documents
from plangate.model.errors import InputError
from plangate.model.limits import MAX_FILE_BYTES, MEBIBYTE
from plangate.model.resource import Resource, Stack

from .pulumi_file import PulumiFile
from .state import CheckpointFile, Export, read_state

T = TypeVar("T")

_HEAD = 200
_EXPORT_MARK = b'"deployment"'


class Contents(NamedTuple):
    stacks: list[Stack]
    manifests: list[Resource]


def read_clean_export(path: str) -> Contents | None:
    """A large export just as Pulumi wrote it, without copying it into memory; else None.

    `read_contents` takes every other file, and explains what is wrong with a faulty one.
    """
    with suppress(OSError, ValueError, RecursionError):
        if MEBIBYTE < os.path.getsize(path) <= MAX_FILE_BYTES:
            with open(path, "rb") as stream:
                data = mmap(stream.fileno(), 0, access=ACCESS_READ)
            if _EXPORT_MARK in data[:_HEAD]:
                export = msgspec.json.decode(data, type=Export)
                return Contents([read_state(export, PulumiFile(path, data))], [])
    return None


def read_contents(data: bytes, name: str) -> Contents | None:
    """None for a file of no known format."""
    file = PulumiFile(name, data)
    if _EXPORT_MARK in data[:_HEAD]:
        # The largest files are exports, and this reads them in one pass where the rest takes two.
        with suppress(msgspec.ValidationError):
            if exports := json_values(data, name, msgspec.json.Decoder(Export)):
                return Contents([read_state(each.value, file) for each in exports], [])
    values = json_values(data, name, msgspec.json.Decoder(dict[str, Raw] | list[Raw])) or []
    formats = [_format(each.value) for each in values]
    stacks = _stacks(list(zip(formats, values, strict=True)), data, file)
    if stacks and "manifest" not in formats:
        return Contents(stacks, [])
    if stacks:
        raise InputError("holds both Pulumi's output and Kubernetes objects", name)
    from .manifests import read_manifests

    manifests = read_manifests(read_documents(data, name))
    return None if manifests is None else Contents([], manifests)


def _format(fields: Mapping[str, Raw] | list[Raw]) -> str | None:
    if isinstance(fields, list):
        return None
    if "apiVersion" in fields and "kind" in fields:
        return "manifest"
    if not _EVENT_KEYS.isdisjoint(fields):
        return "event"
    if "resourcePlans" in fields:
        return "plan"
    if "changeSummary" in fields or _holds(fields, "steps", b'"urn"'):
        return "preview"
    if _holds(fields, "diagnostics", b'"severity"') and fields.keys() <= _PREVIEW_KEYS:
        return "preview"
    is_versioned = bytes(fields.get("version", b"")).isdigit()
    for key in ("deployment", "checkpoint"):
        if (is_versioned and key in fields) or _holds(fields, key, b'"urn"'):
            return key
    return None


_EVENT_KEYS = {
    "preludeEvent",
    "resourcePreEvent",
    "resOutputsEvent",
    "resOpFailedEvent",
    "diagnosticEvent",
    "summaryEvent",
    "cancelEvent",
}
_PREVIEW_KEYS = {"config", "steps", "diagnostics", "duration", "maybeCorrupt"}


def _holds(fields: Mapping[str, Raw], key: str, text: bytes) -> bool:
    return text in bytes(fields.get(key, b""))


def _stacks(
    values: list[tuple[str | None, JsonValue]], data: bytes, file: PulumiFile
) -> list[Stack]:
    def decoded(wanted: str, definition: type[T]) -> list[T]:
        return [
            _decode(each, definition, wanted, data, file) for kind, each in values if kind == wanted
        ]

    formats = {kind for kind, _ in values}
    states: list[Export | CheckpointFile] = [
        *decoded("deployment", Export),
        *decoded("checkpoint", CheckpointFile),
    ]
    stacks = [read_state(each, file) for each in states]
    if "plan" in formats:
        from .plan import Plan, read_plan

        stacks += [read_plan(each, file) for each in decoded("plan", Plan)]
    previews: list[Stack] = []
    if "preview" in formats:
        from .preview import Preview, read_preview

        previews = [read_preview(each, file) for each in decoded("preview", Preview)]
    if "event" in formats:
        from .events import Event, read_events

        stacks.append(read_events(decoded("event", Event), file))
        # `pulumi up --json` prints its preview and then the events of the update, which know more.
        previews = [each for each in previews if not _names(each) <= _names(stacks[-1])]
    return stacks + previews


def _names(stack: Stack) -> set[tuple[str, str]]:
    return {(resource.project, resource.stack) for resource in stack}


def _decode(value: JsonValue, definition: type[T], kind: str, data: bytes, file: PulumiFile) -> T:
    try:
        return msgspec.json.decode(memoryview(data)[value.start : value.end], type=definition)
    except ValueError as error:
        line = line_at(data, value.start)
        raise InputError(f"is not a whole Pulumi {kind}: {error}", file.file, line) from None
