"""Rule files and directories to rules."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from plangate.documents.document import Document
from plangate.documents.files import data_files, read_file
from plangate.documents.reader import read_documents, unwrap_lists
from plangate.model.errors import InputError
from plangate.model.paths import FieldPath, value_at

from .rule import Rule, RulePack

PACK_FILE = "_pack.yaml"
# These live beside rules in a policy pack's directory.
_NEIGHBOURS = ("plangate.yaml", "PulumiPolicy.yaml", PACK_FILE)


class Pending(NamedTuple):
    """`!unknown` in a test."""


class Secret(NamedTuple):
    """`!secret VALUE` in a test."""

    value: Any


_TAGS = {"!unknown": lambda _: Pending(), "!secret": Secret}


class Loaded(NamedTuple):
    """`objects` are the Kubernetes objects among the rules: admission policies and their like."""

    rules: list[Rule]
    objects: list[Document]


def load_rules(paths: Iterable[str]) -> Loaded:
    """Read each file once, however often it is named. Expressions are not compiled yet."""
    loaded = Loaded([], [])
    packs: dict[str, RulePack] = {}
    counts: dict[str, int] = {}
    for path in paths:
        files = {os.path.realpath(file): file for file in rule_files(path)}
        for real, file in files.items():
            if real not in counts:
                rules, objects = load_rule_file(file, packs)
                loaded.rules.extend(rules)
                loaded.objects.extend(objects)
                counts[real] = len(rules) + len(objects)
        if not any(counts[real] for real in files):
            raise InputError("holds no rule and no admission policy", path)
    return loaded


def rule_files(path: str) -> list[str]:
    """`path` itself, or the files under it that may hold rules."""
    files = data_files(path)
    if files == [path] and os.path.basename(path) != PACK_FILE:
        return files
    return [file for file in files if os.path.basename(file) not in _NEIGHBOURS]


def load_rule_file(file: str, packs: dict[str, RulePack]) -> Loaded:
    """`packs` remembers each directory's pack between calls."""
    rules, objects = read_rule_file(file)
    directory = os.path.dirname(file)
    if rules and directory not in packs:
        packs[directory] = RulePack.of(directory, read_pack_file(directory))
    return Loaded([Rule(each, packs[directory]) for each in rules], objects)


def read_rule_file(file: str) -> tuple[list[Document], list[Document]]:
    """The documents of its rules, and its Kubernetes objects."""
    data = read_file(file)
    documents = own_documents(data, file)
    rules = [each for each in documents if not _is_kubernetes(each)]
    return rules, list(_kubernetes_objects(data, file)) if len(rules) < len(documents) else []


def own_documents(data: bytes, file: str) -> list[Document]:
    from plangate.documents.yaml_reader import read_own_yaml

    documents = read_own_yaml(data, file, _TAGS)
    for document in documents:
        _refuse_tags(document, value_at(document.value, ("params",)), ("params",))
    return documents


def _refuse_tags(document: Document, value: Any, path: FieldPath) -> None:
    """A parameter is printed in reports, so it must not pass for a secret."""
    if isinstance(value, Pending | Secret):
        raise document.error("!unknown and !secret belong in tests only", path)
    if isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            _refuse_tags(document, member, (*path, key))


def _is_kubernetes(document: Document) -> bool:
    return isinstance(document.value, dict) and {"apiVersion", "kind"} <= document.value.keys()


def _kubernetes_objects(data: bytes, file: str) -> Iterator[Document]:
    """Read again, since kubectl reads some scalars differently."""
    return unwrap_lists(filter(_is_kubernetes, read_documents(data, file)))


def read_pack_file(directory: str) -> Document | None:
    file = os.path.join(directory, PACK_FILE)
    documents = own_documents(read_file(file), file) if os.path.exists(file) else []
    if len(documents) > 1:
        raise documents[1].error("a pack file holds one document")
    return documents[0] if documents else None


def duplicates(rules: Iterable[Rule]) -> Iterator[tuple[Rule, str]]:
    """Each rule whose id an earlier one has, and where that one stands."""
    first: dict[str, Rule] = {}
    for rule in rules:
        if (other := first.setdefault(rule.id, rule)) is not rule:
            place = f"{other.document.file}:{other.document.line(('id',))}"
            yield rule, "a built-in rule" if other.builtin else place


def refuse_duplicates(rules: Iterable[Rule]) -> None:
    for rule, owner in duplicates(rules):
        raise rule.document.error(f"the id '{rule.id}' is already used by {owner}", ("id",))
