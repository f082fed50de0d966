"""The paths of a run to its stacks."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import BinaryIO, NamedTuple, TypeAlias

from plangate.documents.files import files_under, has_data_suffix, read_file, read_stream
from plangate.documents.json_reader import holds_json, is_json_with_comments
from plangate.model.errors import InputError
from plangate.model.resource import STDIN, Resource, Stack

from .recognise import Contents, read_clean_export, read_contents

Progress: TypeAlias = Callable[[int, int, str], None]

_UNKNOWN_FORMAT = (
    "is not a Pulumi export, checkpoint, preview, plan or event log, or a Kubernetes manifest"
)
_BACKUP_SUFFIXES = (".bak", ".orig", "~")
_HEAD = 4096
_MARKS = (b'"urn:pulumi:', b'"deployment"', b'"resourcePlans"', b'"preludeEvent"', b"apiVersion")
_PULUMI_START = rb'\W*\{\s*"(?:version": ?\d|(?:config|steps|manifest|sequence)":)'


class Gathered(NamedTuple):
    """All the manifests are one stack, the last. `skipped` counts unrelated files."""

    stacks: list[Stack]
    files: list[str]
    skipped: int


def gather(
    paths: Iterable[str],
    stdin: BinaryIO | None = None,
    *,
    skip_unrecognized: bool = False,
    progress: Progress | None = None,
    workers: int = 1,
) -> Gathered:
    """`-` stands for `stdin`. A file that is reached twice is read once."""
    candidates = _candidates(paths)
    ready = _read_ahead([file for file, _ in candidates], workers, progress)
    stacks: list[Stack] = []
    manifests: list[Resource] = []
    files = []
    has_manifests = False
    for done, (file, is_named) in enumerate(candidates):
        if progress and file not in ready:
            progress(done, len(candidates), "Reading files")
        contents = ready.get(file) or (
            _read_named(file, stdin, skip_unrecognized) if is_named else _read_found(file)
        )
        if contents is not None:
            files.append(_shown(file))
            stacks += contents.stacks
            manifests += contents.manifests
            has_manifests = has_manifests or not contents.stacks
        elif is_named and not skip_unrecognized:
            is_empty = os.path.isfile(file) and not os.path.getsize(file)
            cause = "is empty; did the command that wrote it fail?" if is_empty else _UNKNOWN_FORMAT
            raise InputError(cause, _shown(file))
    if has_manifests:
        stacks.append(Stack.of(manifests))
    return Gathered(stacks, files, len(candidates) - len(files))


def _read_ahead(files: list[str], workers: int, progress: Progress | None) -> dict[str, Contents]:
    """The manifests that are worth parsing in other processes."""
    ready: dict[str, Contents] = {}
    if len(files) > 1 and workers > 1:
        from plangate.documents.parallel import read_ahead

        from .manifests import read_manifests

        for file, documents in read_ahead(files, workers):
            if progress:
                progress(len(ready), len(files), "Reading files")
            with suppress(InputError):
                if (manifests := read_manifests(documents)) is not None:
                    ready[file] = Contents([], manifests)
    return ready


def _shown(file: str) -> str:
    return STDIN if file == "-" else file


def _candidates(paths: Iterable[str]) -> list[tuple[str, bool]]:
    """Each file, and whether it was named rather than found in a directory."""
    by_identity: dict[str, tuple[str, bool]] = {}
    for path in paths:
        if path != "-" and os.path.isdir(path):
            for file in files_under(path):
                by_identity.setdefault(os.path.realpath(file), (file, False))
        else:
            by_identity[path if path == "-" else os.path.realpath(path)] = (path, True)
    return list(by_identity.values())


def _read_named(file: str, stdin: BinaryIO | None, may_skip: bool) -> Contents | None:
    if file == "-":
        return _read_stdin(stdin)
    try:
        return _read_file(file)
    except InputError:
        if may_skip and _is_foreign(file):
            return None
        raise


def _is_foreign(file: str) -> bool:
    """Such as source code or a picture, which nobody expects to parse."""
    head = _head_of(file) if os.path.isfile(file) and not has_data_suffix(file) else b""
    return bool(head) and not _has_mark(head) and not re.match(_PULUMI_START, head)


def _read_stdin(stdin: BinaryIO | None) -> Contents | None:
    if stdin is None:
        raise InputError("there is no standard input to read", STDIN)
    data = read_stream(stdin, STDIN)
    if not data or data.isspace():
        raise InputError("is empty; did the command that feeds it fail?", STDIN)
    return read_contents(data, STDIN)


def _read_found(file: str) -> Contents | None:
    """A file not named as JSON or YAML may be source code that only mentions a manifest."""
    if has_data_suffix(file):
        return _read_file(file)
    head = b"" if file.endswith(_BACKUP_SUFFIXES) else _head_of(file)
    try:
        return _read_file(file) if _has_mark(head) else None
    except InputError:
        if re.match(_PULUMI_START, head):
            raise
        return None


def _read_file(file: str) -> Contents | None:
    if export := read_clean_export(file):
        return export
    data = read_file(file)
    if not file.lower().endswith(".json") or not data or data.isspace():
        return read_contents(data, file)
    try:
        contents = read_contents(data, file)
        if contents is None and not holds_json(data, file):
            raise InputError("holds no JSON; did the command that wrote it fail?", file)
    except InputError:
        if _has_mark(data) or not is_json_with_comments(data):
            raise
        return None
    return contents


def _head_of(file: str) -> bytes:
    try:
        with open(file, "rb") as stream:
            return stream.read(_HEAD).replace(b"\0", b"")
    except OSError:
        return b""


def _has_mark(data: bytes) -> bool:
    return any(mark in data for mark in _MARKS)
