"""The paths of a run to its stacks."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO, TypeAlias

from msgspec import Struct

from plangate.documents.files import read_bytes, read_stream
from plangate.model import skipped
from plangate.model.errors import InputError
from plangate.model.resource import STDIN, Resource, Stack, Unchecked
from plangate.model.skipped import Skipped

from .candidates import Candidates
from .input_file import Contents, NotScanned
from .kustomize import hides_objects, patch_files
from .one_file import read_if_ours, read_named
from .templates import RENDER_CHART, chart_of, refuse_template

Progress: TypeAlias = Callable[[int, int, str], None]

_CHARTS_NAMED = 3
_KUBERNETES = ("kubernetes:*",)


class Gathered(Struct, kw_only=True):
    """What the files of a run hold.

    stacks: all the manifests are one stack, the last.
    files: those that were read.
    failures: for each broken file, its name and what is wrong.
    digests: the SHA-256 of each input that cannot be read again, such as a pipe.
    """

    stacks: list[Stack] = []
    files: list[str] = []
    skipped_files: list[Skipped] = []
    failures: list[str] = []
    digests: dict[str, str] = {}

    @property
    def unchecked(self) -> list[Unchecked]:
        """The skipped files that may hold resources."""
        templates = self._skipped_as(skipped.HELM_TEMPLATE)
        gaps = [_unrendered(templates)] if templates else []
        for each in self._skipped_as(skipped.UNREADABLE):
            gaps.append(Unchecked("unreadable-file", 1, f"{each.file} {each.message}"))
        if patches := self._skipped_as(skipped.KUSTOMIZE_PATCH):
            message = (
                "kustomize patches that name no kind, such as JSON patches, were not checked;"
                " scan the output of `kustomize build`"
            )
            gaps.append(Unchecked("partial-object", len(patches), message, types=_KUBERNETES))
        seen = [*self.files, *(each.file for each in self._skipped_as(skipped.UNRELATED))]
        if kustomizations := sorted(filter(hides_objects, seen)):
            message = (
                f"Inline patches, charts and remote resources, as in {kustomizations[0]}, were not"
                " checked; scan the output of `kustomize build`"
            )
            count = len(kustomizations)
            gaps.append(Unchecked("partial-object", count, message, types=_KUBERNETES))
        return gaps

    def nothing_to_scan(self, paths: Iterable[str]) -> InputError:
        causes = ["found nothing to scan", *(gap.message for gap in self.unchecked)]
        return InputError("\n".join(causes), ", ".join(paths))

    def _skipped_as(self, reason: str) -> list[Skipped]:
        return [each for each in self.skipped_files if each.reason == reason]


def gather(
    paths: Iterable[str],
    stdin: BinaryIO | None = None,
    *,
    exclude: Sequence[str] = (),
    skip_unrecognized: bool = False,
    keep_going: bool = False,
    progress: Progress | None = None,
    workers: int = 1,
) -> Gathered:
    """`-` stands for `stdin`. One `InputError` names all broken files.

    keep_going: list broken files as `failures` instead, if any other file could be read.
    """
    candidates = Candidates(paths, exclude, is_lenient=skip_unrecognized)
    files, errors = candidates.files, candidates.errors
    gathered = Gathered(skipped_files=candidates.excluded)
    reader = _Reader([file for file, _ in files], stdin, gathered.digests)
    reader.read_ahead(workers, progress)
    manifests: list[Resource] = []
    has_manifests = False
    for done, (file, is_required) in enumerate(files):
        if progress:
            progress(done, len(files), "Reading files")
        try:
            contents = reader.read(file, is_required)
        except InputError as error:
            if isinstance(error, NotScanned) and (skip_unrecognized or not is_required):
                gathered.skipped_files.append(Skipped(error.file, error.reason, error.cause))
            else:
                errors.append(error)
            continue
        gathered.files.append(STDIN if file == "-" else file)
        gathered.stacks += contents.stacks
        manifests += contents.manifests
        has_manifests = has_manifests or not contents.stacks
    if has_manifests:
        from .manifests import manifest_stack

        gathered.stacks.append(manifest_stack(manifests, complete=not errors))
    gathered.failures = list(map(str, errors))
    if errors and not (keep_going and gathered.stacks):
        raise InputError("\n".join(gathered.failures)) if errors[1:] else errors[0]
    return gathered


class _Reader:
    """Reads each file of a run in the light of the directories around it."""

    def __init__(self, files: list[str], stdin: BinaryIO | None, digests: dict[str, str]) -> None:
        self._files = files
        self._stdin = stdin
        self._digests = digests
        self._patches = patch_files(files)
        self._ready: dict[str, Contents] = {}

    def read_ahead(self, workers: int, progress: Progress | None) -> None:
        """Parse manifests in other processes, where that is worth it."""
        if len(self._files) < 2 or workers < 2:
            return
        from plangate.documents.parallel import read_ahead

        from .manifests import read_manifests

        for file, documents in read_ahead(self._files, workers):
            if progress:
                progress(len(self._ready), len(self._files), "Reading files")
            with suppress(InputError):
                if (manifests := read_manifests(documents)) is not None:
                    self._ready[file] = Contents(manifests=manifests)

    def read(self, file: str, is_required: bool) -> Contents:
        if file == "-":
            return self._read_stream(self._standard_input(), STDIN)
        if is_required and not os.path.isfile(file):
            return self._read_stream(read_bytes(file), file)
        refuse_template(file)
        if os.path.abspath(file) in self._patches:
            from .manifests import read_patch

            return read_patch(file)
        if file in self._ready:
            return self._ready[file]
        return read_named(read_bytes(file), file) if is_required else read_if_ours(file)

    def _standard_input(self) -> bytes:
        if self._stdin is None:
            raise InputError("there is no standard input to read", STDIN)
        return read_stream(self._stdin, STDIN)

    def _read_stream(self, raw: bytes, name: str) -> Contents:
        import hashlib

        if not raw or raw.isspace():
            raise InputError("is empty; did the command that feeds it fail?", name)
        self._digests[name] = hashlib.sha256(raw).hexdigest()
        return read_named(raw, name)


def _unrendered(templates: list[Skipped]) -> Unchecked:
    charts = sorted({str(chart_of(each.file)) for each in templates})
    named = ", ".join(charts[:_CHARTS_NAMED])
    if len(charts) > _CHARTS_NAMED:
        named += f" and {len(charts) - _CHARTS_NAMED} more"
    message = f"The Helm templates of {named} were skipped; {RENDER_CHART.format(charts[0])}"
    return Unchecked("helm-template", len(templates), message, types=_KUBERNETES)
