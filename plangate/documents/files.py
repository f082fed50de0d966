"""Finding files, and reading them as UTF-8."""

import codecs
import json
import os
from collections.abc import Iterator
from typing import BinaryIO

from plangate.model.errors import InputError
from plangate.model.limits import MAX_FILE_BYTES, MEBIBYTE

DATA_SUFFIXES = (".json", ".jsonl", ".ndjson", ".yaml", ".yml")

_TOOL_DIRECTORIES = frozenset({".git", ".hg", ".svn", "node_modules", "__pycache__"})
_PAST_STATES = tuple(os.path.join(".pulumi", name) for name in ("backups", "history"))
_TOO_LARGE = f"is larger than the limit of {MAX_FILE_BYTES // MEBIBYTE:,} MiB"


def read_file(path: str) -> bytes:
    """The file's text as UTF-8 with no byte order mark, however it was saved."""
    if not path:
        raise InputError("a path is empty; is a variable not set?")
    try:
        with open(path, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            if size > MAX_FILE_BYTES:
                raise InputError(_TOO_LARGE, path)
            return _as_utf8(stream.read(), path) if size else read_stream(stream, path)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Like `read_file`, for input whose size is not known beforehand."""
    data = bytearray()
    try:
        while chunk := stream.read(MEBIBYTE):
            data += chunk
            if len(data) > MAX_FILE_BYTES:
                raise InputError(_TOO_LARGE, name)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", name) from None
    return _as_utf8(bytes(data), name)


def _as_utf8(data: bytes, name: str) -> bytes:
    encoding = json.detect_encoding(data)
    if encoding == "utf-8" and data.isascii():
        return data
    # In pieces, since as one `str` a large state would take four times its size.
    pieces = (data[start : start + MEBIBYTE] for start in range(0, len(data), MEBIBYTE))
    try:
        data = b"".join(text.encode() for text in codecs.iterdecode(pieces, encoding))
    except UnicodeError:
        raise InputError(
            "is not UTF-8 or UTF-16 text, or is cut off; save it as UTF-8", name
        ) from None
    # Files that were joined with `cat` each bring their own mark.
    return data.replace(b"\n" + codecs.BOM_UTF8, b"\n")


def is_possible_path(path: str) -> bool:
    """False for text that the system cannot take as a file's name."""
    try:
        return b"\0" not in os.fsencode(path)
    except UnicodeError:
        return False


def files_under(directory: str) -> Iterator[str]:
    """Every file at any depth, in a fixed order, outside tools' own directories."""

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", error.filename)

    visited = set()
    for parent, directories, names in os.walk(directory, onerror=refuse, followlinks=True):
        real = os.path.realpath(parent)
        if real in visited or (parent != directory and _belongs_to_a_tool(parent, names)):
            directories.clear()
            continue
        visited.add(real)
        directories.sort()
        for name in sorted(names):
            path = os.path.normpath(os.path.join(parent, name))
            # A dangling link to data is passed on, to be reported rather than overlooked.
            if os.path.isfile(path) or (has_data_suffix(name) and not os.path.exists(path)):
                yield path


def _belongs_to_a_tool(directory: str, names: list[str]) -> bool:
    is_named_so = os.path.basename(directory) in _TOOL_DIRECTORIES
    return is_named_so or directory.endswith(_PAST_STATES) or "pyvenv.cfg" in names


def has_data_suffix(path: str) -> bool:
    return path.lower().endswith(DATA_SUFFIXES)


def data_files(path: str) -> list[str]:
    """`path` itself, or the JSON and YAML files under it if it is a directory."""
    return list(filter(has_data_suffix, files_under(path))) if os.path.isdir(path) else [path]
