"""Which files a kustomization lists as patches."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from plangate.documents.files import read_file
from plangate.documents.reader import read_documents
from plangate.model.errors import InputError

_NAMES = ("kustomization.yaml", "kustomization.yml", "Kustomization")
_PATCH_LISTS = ("patches", "patchesStrategicMerge", "patchesJson6902")


def is_kustomization(file: str) -> bool:
    return os.path.basename(file) in _NAMES


def patch_files(files: Iterable[str]) -> set[str]:
    """The absolute paths of the patches that kustomizations beside or above `files` list."""
    directories = set()
    for file in files:
        directory = os.path.abspath(file)
        while (directory := os.path.dirname(directory)) not in directories:
            directories.add(directory)
    patches: set[str] = set()
    whole: set[str] = set()
    for directory in directories:
        for settings in _kustomizations_in(directory):
            patches.update(_paths(settings, _PATCH_LISTS, directory))
            whole.update(_paths(settings, ("resources",), directory))
    return patches - whole


def _kustomizations_in(directory: str) -> Iterator[dict[str, Any]]:
    for file in filter(os.path.isfile, (os.path.join(directory, name) for name in _NAMES)):
        # A broken one is reported in its turn, if the scan covers it.
        with suppress(InputError):
            documents = read_documents(read_file(file), file)
            yield from (each.value for each in documents if isinstance(each.value, dict))


def _paths(settings: dict[str, Any], keys: Iterable[str], directory: str) -> Iterator[str]:
    """An entry of these lists is a path, or has one."""
    for entries in (settings.get(key) for key in keys):
        for entry in entries if isinstance(entries, list) else ():
            path = entry.get("path") if isinstance(entry, dict) else entry
            if isinstance(path, str):
                yield os.path.normpath(os.path.join(directory, path))
