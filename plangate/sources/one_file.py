"""One file to its contents, and which files a scan may pass over."""

import os
import re

from plangate.documents.files import has_data_suffix, read_bytes, read_start, unpacked
from plangate.documents.json_reader import is_lenient_json
from plangate.model import skipped
from plangate.model.errors import InputError
from plangate.model.limits import MEBIBYTE

from .formats import UNRELATED, binary_format, has_mark, has_opening, read_contents
from .input_file import Contents, NotScanned
from .kustomize import is_kustomization
from .templates import is_chart_setting, refuse_chart_part

# How much is searched for signs of our formats: of a file not named as data, and of a broken one.
_SNIFFED_BYTES = 64 * 1024
_SEARCHED_BYTES = 16 * MEBIBYTE

_BACKUP_SUFFIXES = (".bak", ".backup", ".orig", "~")
# These quote or generate manifests and state, and are never one.
_SOURCE_SUFFIXES = (
    ".md", ".mdx", ".rst", ".adoc", ".html", ".py", ".go", ".js", ".ts", ".sh", ".ps1", ".tf",
    ".diff", ".j2", ".jinja", ".tpl", ".tmpl", ".gotmpl", ".tftpl", ".template", ".erb", ".in",
    ".cue", ".jsonnet", ".libsonnet", ".k", ".nix", ".dhall", ".pkl", ".rego", ".hcl", ".java",
)  # fmt: skip
_BACKEND_STACKS = os.path.join("", ".pulumi", "stacks", "")
_LFS_POINTER = b"version https://git-lfs."
_ARM_TEMPLATE = b"schema.management.azure.com"
# Cut off so early that it may have been anything.
_JSON_STUB = rb'\s*\{\s*(?:"\w*"?:?\s*)?\Z'


def read_named(raw: bytes, file: str) -> Contents:
    """The contents of a file that must be one of ours."""
    if not raw or raw.isspace():
        raise NotScanned(skipped.EMPTY, "is empty; did the command that wrote it fail?", file)
    return read_contents(unpacked(raw, file), file)


def read_if_ours(file: str) -> Contents:
    """Raises `NotScanned` for a file to pass over, and `InputError` for a broken one of ours."""
    if file.endswith(_BACKUP_SUFFIXES):
        raise NotScanned(skipped.BACKUP, "is a backup", file)
    if os.path.basename(file).startswith("._"):
        raise NotScanned(skipped.UNRELATED, "holds a file's attributes from macOS", file)
    if not has_data_suffix(file):
        _refuse_if_no_data(file)
    try:
        return read_named(read_bytes(file), file)
    except NotScanned as refusal:
        if refusal.reason == skipped.UNREADABLE and _is_in_a_backend(file):
            raise InputError(refusal.cause, file) from None
        if read_start(file, len(_LFS_POINTER)).startswith(_LFS_POINTER):
            cause = "is a Git LFS pointer; fetch the file with `git lfs pull`"
            raise NotScanned(skipped.UNREADABLE, cause, file) from None
        if refusal.reason == skipped.UNRELATED and _holds_no_json(file):
            raise InputError("holds no JSON; did the command that wrote it fail?", file) from None
        raise
    except InputError:
        refuse_chart_part(file)
        if _may_be_ours(file):
            raise
        if not has_data_suffix(file):
            raise _source_text(file) from None
        cause = "does not parse, and shows no sign of a format that plangate reads"
        raise NotScanned(skipped.UNRELATED, cause, file) from None


def _refuse_if_no_data(file: str) -> None:
    """Its start decides whether a file with another name is worth reading."""
    start = read_start(file, _SNIFFED_BYTES)
    name, suffix = os.path.splitext(file)
    if suffix in (".gz", ".zst", ".tgz"):
        if not has_data_suffix(name) and (_is_tar(start) or not has_opening(start)):
            raise NotScanned(skipped.UNRELATED, "is an archive", file)
        if _is_in_a_backend(file):
            return
    if binary_format(start):
        return
    text = _without_nulls(start)
    if not has_mark(text) and not has_opening(text):
        raise NotScanned(skipped.UNRELATED, UNRELATED, file)
    if suffix.lower() in _SOURCE_SUFFIXES:
        raise _source_text(file)


def _is_tar(start: bytes) -> bool:
    return start.startswith(b"ustar", 257)


def _source_text(file: str) -> NotScanned:
    cause = "is code, a template or prose that only quotes a format that plangate reads"
    return NotScanned(skipped.SOURCE_TEXT, cause, file)


def _may_be_ours(file: str) -> bool:
    """For a file that does not parse."""
    text = _without_nulls(read_start(file, _SEARCHED_BYTES))
    if is_chart_setting(file) or _ARM_TEMPLATE in text[:_SNIFFED_BYTES]:
        return False
    if _is_in_a_backend(file) or is_kustomization(file) or _holds_no_json(file):
        return True
    if not text or re.match(_JSON_STUB, text):
        return True
    if has_mark(text):
        return has_data_suffix(file) or has_opening(text)
    return has_opening(text[:_SNIFFED_BYTES]) and not is_lenient_json(text)


def _holds_no_json(file: str) -> bool:
    """Such as the error message of a command whose output was redirected to `state.json`."""
    if not file.lower().endswith(".json"):
        return False
    text = _without_nulls(read_start(file, _SNIFFED_BYTES))
    return b"{" not in text and not text.lstrip().startswith(b"[") and not is_lenient_json(text)


def _is_in_a_backend(file: str) -> bool:
    """Whether it is where Pulumi's file backend keeps its checkpoints."""
    return _BACKEND_STACKS in os.path.abspath(file)


def _without_nulls(start: bytes) -> bytes:
    """ASCII text reads the same in UTF-16 then, so that files can be searched undecoded."""
    return start.replace(b"\0", b"")
