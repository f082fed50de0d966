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
    return {
        os.path.normpath(os.path.join(directory, path))
        for directory in directories
        for name in _NAMES
        if os.path.isfile(kustomization := os.path.join(directory, name))
        for path in _listed_patches(kustomization)
    }


def _listed_patches(kustomization: str) -> Iterator[str]:
    # A broken one is reported in its turn, if the scan covers it.
    with suppress(InputError):
        for document in read_documents(read_file(kustomization), kustomization):
            for entry in _entries(document.value):
                path = entry.get("path") if isinstance(entry, dict) else entry
                if isinstance(path, str):
                    yield path


def _entries(settings: Any) -> list[Any]:
    lists = [settings.get(key) for key in _PATCH_LISTS] if isinstance(settings, dict) else []
    return [entry for each in lists if isinstance(each, list) for entry in each]
