"""The definitions under one `--crds` path. A file is parsed only if it names the wanted kind."""

import os
import re
from collections.abc import Iterator
from functools import cache, cached_property, partial
from typing import Any

from plangate.documents.files import data_files, read_file
from plangate.model.errors import InputError

from ..kinds import Kind
from .catalog import catalog_definition, catalog_entry, listed_kind
from .definition import CRD, XRD, Definition, defines_kinds, definitions_of
from .outline import read_outlined, read_values

# The value of a key. It is empty where an anchor, tag or the like stands in front of it.
_VALUE = rb"""["']?\s*:\s*["']?([\w.-]+|(?=[&*!>|#]))"""
_GROUP, _KIND = re.compile(b"group" + _VALUE), re.compile(b"kind" + _VALUE)


class CrdFiles:
    is_remote = False

    def __init__(self, path: str) -> None:
        if not os.path.exists(path):
            raise InputError("cannot be read: No such file or directory", path)
        self._files = data_files(path)
        # A pipe can be read only once, and a directory may be too large to keep.
        self._read = read_file if os.path.isdir(path) else cache(read_file)
        self._catalog = {entry: file for file in self._files if (entry := _entry_of(file))}
        self._parsed: dict[str, dict[tuple[str, str], list[Definition]]] = {}
        if not self._catalog and not any(self._definitions(file) for file, _ in self._texts()):
            raise InputError(
                f"holds no {CRD} of apiextensions.k8s.io/v1, no Crossplane XRD, and no "
                "catalog schema named <group>/<kind>_<version>.json",
                path,
            )

    def find(self, kind: Kind) -> list[Definition]:
        listed = self._catalog.get(catalog_entry(kind) or "")
        if listed and (found := catalog_definition(kind, self._read(listed), listed)):
            return [found]
        by_group, by_name = (self._files_by_word.get(each, set()) for each in kind[::2])
        files = (by_group & by_name) | self._files_by_word.get("", set())
        key = kind.group, kind.name
        return [each for file in sorted(files) for each in self._definitions(file).get(key, ())]

    def kinds(self) -> Iterator[Kind]:
        for file, _ in self._texts():
            for definitions in self._definitions(file).values():
                yield from (each.kind for one in definitions for each in one.versions.values())
        yield from map(listed_kind, self._catalog)

    @cached_property
    def _files_by_word(self) -> dict[str, set[str]]:
        """By each group and kind that their text names. Under "" are those that may name any."""
        files: dict[str, set[str]] = {}
        for file, data in self._texts():
            for word in {*_GROUP.findall(data), *_KIND.findall(data)}:
                files.setdefault(word.decode(), set()).add(file)
        return files

    def _texts(self) -> Iterator[tuple[str, bytes]]:
        """The files that may hold a definition."""
        for file in self._files:
            data = self._read(file)
            if CRD.encode() in data or XRD.encode() in data:
                yield file, data

    def _definitions(self, file: str) -> dict[tuple[str, str], list[Definition]]:
        """By group and kind."""
        if file not in self._parsed:
            found = self._parsed[file] = {}
            for value in self._objects(file):
                if kind := _defining_kind(value):
                    for each in definitions_of(kind, value.get("spec"), file, file):
                        found.setdefault((each.group, each.name), []).append(each)
        return self._parsed[file]

    def _objects(self, file: str) -> list[Any]:
        data = self._read(file)
        if XRD.encode() in data:
            # Crossplane's own fields are merged into its schemas at once.
            return read_values(data, file)
        return read_outlined(data, file, partial(self._read, file))


def _defining_kind(value: Any) -> Kind | None:
    if not isinstance(value, dict):
        return None
    kind = Kind.of(str(value.get("apiVersion")), str(value.get("kind")))
    return kind if defines_kinds(kind) else None


def _entry_of(file: str) -> str | None:
    """Its name in a catalog, if it is named like a file of one."""
    if "_v" not in file or not file.endswith(".json"):
        return None
    directory, name = os.path.split(os.path.abspath(file))
    entry = f"{os.path.basename(directory)}/{name}".lower()
    return entry if catalog_entry(listed_kind(entry)) == entry else None
