"""What a kustomization does to the objects around it."""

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
            for file in _paths(settings, ("transformers",), directory):
                for transformer in _mappings_in(file):
                    named = {"all": [transformer], "paths": transformer.get("paths")}
                    is_patch = str(transformer.get("kind")).startswith("Patch")
                    patches.update(_paths(named, named if is_patch else (), os.path.dirname(file)))
            whole.update(_paths(settings, ("resources",), directory))
    return patches - whole


def hides_objects(file: str) -> bool:
    """Whether it is a kustomization with inline patches, charts or remote resources."""
    for settings in _mappings_in(file) if is_kustomization(file) else ():
        patches = [entry for key in _PATCH_LISTS for entry in _entries(settings, key)]
        is_inline = any(
            "patch" in it if isinstance(it, dict) else "\n" in str(it) for it in patches
        )
        sources = [
            str(entry) for key in ("resources", "bases") for entry in _entries(settings, key)
        ]
        is_remote = any(
            "://" in each or each.startswith(("github.com/", "git@")) for each in sources
        )
        if is_inline or is_remote or settings.get("helmCharts"):
            return True
    return False


def _kustomizations_in(directory: str) -> Iterator[dict[str, Any]]:
    return (each for name in _NAMES for each in _mappings_in(os.path.join(directory, name)))


def _mappings_in(file: str) -> Iterator[dict[str, Any]]:
    # A broken file is reported in its turn, if the scan covers it.
    with suppress(InputError):
        documents = read_documents(read_file(file), file) if os.path.isfile(file) else ()
        yield from (each.value for each in documents if isinstance(each.value, dict))


def _entries(settings: dict[str, Any], key: str) -> list[Any]:
    return entries if isinstance(entries := settings.get(key), list) else []


def _paths(settings: dict[str, Any], keys: Iterable[str], directory: str) -> Iterator[str]:
    """An entry of these lists is a path, or has one."""
    for entry in (each for key in keys for each in _entries(settings, key)):
        path = entry.get("path") if isinstance(entry, dict) else entry
        if isinstance(path, str):
            yield os.path.normpath(os.path.join(directory, path))
