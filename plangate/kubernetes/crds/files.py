"""The definitions under one `--crds` path. A file is parsed only if it names the wanted kind."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from plangate.documents.files import data_files, read_file
from plangate.documents.reader import read_documents, unwrap_lists
from plangate.model.errors import InputError

from ..kinds import Kind
from .catalog import catalog_definition, catalog_entry, listed_kind
from .definition import CRD, XRD, Definition, defines_kinds, definitions_of

_MARKERS = (CRD.encode(), XRD.encode())


class CrdFiles:
    def __init__(self, path: str) -> None:
        if not os.path.exists(path):
            raise InputError("cannot be read: No such file or directory", path)
        self._files = data_files(path)
        # A pipe can be read only once, and a directory may be too large to keep.
        self._read = read_file if os.path.isdir(path) else cache(read_file)
        self._catalog = {entry: file for file in self._files if (entry := _entry_of(file))}
        self._parsed: dict[str, list[Definition]] = {}
        self._by_group: dict[str, list[str]] = {}
        if not self._catalog and not any(
            map(self._definitions, self._mentioning(b"", self._files))
        ):
            raise InputError(
                f"holds no {CRD} of apiextensions.k8s.io/v1, no Crossplane XRD, and no "
                "catalog schema named <group>/<kind>_<version>.json",
                path,
            )

    def find(self, kind: Kind) -> Definition | None:
        listed = self._catalog.get(catalog_entry(kind) or "")
        if listed and (found := catalog_definition(kind, self._read(listed), listed)):
            return found
        for file in self._candidates(kind):
            for definition in self._definitions(file):
                if definition.covers(kind):
                    return definition
        return None

    def kinds(self) -> Iterator[Kind]:
        """Parses every CRD."""
        for file in self._mentioning(b"", self._files):
            for definition in self._definitions(file):
                yield from (version.kind for version in definition.versions.values())
        yield from map(listed_kind, self._catalog)

    def _candidates(self, kind: Kind) -> Iterator[str]:
        """Files are mostly named for their kind, so those are read before all the others."""
        group, stem = (text.encode(errors="replace") for text in (kind.group, kind.name))
        word = re.compile(re.escape(stem) + rb"\b")
        hint = kind.name.lower()[:-1]
        likely = [file for file in self._files if hint in os.path.basename(file).lower()]
        yield from (
            file for file in self._mentioning(group, likely) if word.search(self._read(file))
        )
        if kind.group not in self._by_group:
            self._by_group[kind.group] = list(self._mentioning(group, self._files))
        yield from (file for file in self._by_group[kind.group] if word.search(self._read(file)))

    def _mentioning(self, text: bytes, files: Iterable[str]) -> Iterator[str]:
        """Those that hold `text`, and may hold a definition."""
        for file in files:
            data = self._read(file)
            if text in data and any(marker in data for marker in _MARKERS):
                yield file

    def _definitions(self, file: str) -> list[Definition]:
        if file not in self._parsed:
            self._parsed[file] = [
                definition
                for document in unwrap_lists(read_documents(self._read(file), file))
                if (kind := _defining_kind(document.value))
                for definition in definitions_of(kind, document.value.get("spec"), file)
            ]
        return self._parsed[file]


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
