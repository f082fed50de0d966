"""`forEach` paths, such as `aclRules[*].ip`, `containers[*].env[*]` and `tags["a/b"]`."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from plangate.model.paths import FieldPath

Items: TypeAlias = list[tuple[FieldPath, Any]]

_DICTS = frozenset({dict})
_STEP = r"""(?:^|\.)([^\s.\[\]*"']+)|(\[\*\]|\.\*)|\[(\d{1,9})\]|\[(?:"([^"]*)"|'([^']*)')\]"""


class PathSyntaxError(ValueError):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class PathStep(NamedTuple):
    """`key` is None for every member of a list or map. `offset` is its place in the text."""

    key: str | int | None
    offset: int


class Blocked(NamedTuple):
    """The way to some items ends at this value: an `Unknown`, or one of the wrong type."""

    value: Any


def parse_item_path(text: str) -> tuple[PathStep, ...]:
    if text == "self" or text.startswith(("self.", "self[")):
        raise PathSyntaxError("a path starts at the inputs: leave out 'self'", 0)
    steps, offset = [], 0
    while offset < len(text):
        match = re.compile(_STEP).match(text, offset)
        if match is None:
            raise PathSyntaxError('expected .field, [*], [0] or ["key"]', offset)
        field, every, index, double_quoted, single_quoted = match.groups()
        key = None if every else int(index) if index else field or double_quoted or single_quoted
        steps.append(
            PathStep(key if every or key is not None else "", match.start(match.lastindex or 0))
        )
        offset = match.end()
    return tuple(steps)


def item_finder(steps: tuple[PathStep, ...]) -> Callable[[Any], Items]:
    """`items_at` for one path, with a short cut for the shapes `a.b`, `a.b[*]` and `a[*].b`."""
    keys = [step.key for step in steps]
    star = keys.index(None) if None in keys else len(keys)
    head = tuple(key for key in keys[:star] if isinstance(key, str))
    tail = keys[star + 1 :]
    if len(head) < star or len(tail) > 1 or not all(isinstance(key, str) for key in tail):
        return partial(items_at, steps=steps)
    is_single, last = star == len(keys), tail[0] if tail else None

    def find(root: Any) -> Items:
        value = root
        for key in head:
            if type(value) is not dict:
                return items_at(root, steps)
            if key not in value:
                return []
            value = value[key]
        if is_single:
            return [(head, value)]
        if type(value) is not list or (
            last is not None and not _DICTS.issuperset(map(type, value))
        ):
            return items_at(root, steps)
        if last is None:
            return [((*head, index), member) for index, member in enumerate(value)]
        return [((*head, at, last), each[last]) for at, each in enumerate(value) if last in each]

    return find


def items_at(root: Any, steps: tuple[PathStep, ...]) -> Items:
    """The items and their paths, in order. An absent field gives none."""
    found: Items = [((), root)]
    for key, _ in steps:
        deeper: Items = []
        for path, value in found:
            kind = type(value)
            if kind is dict and type(key) is str:
                if key in value:
                    deeper.append(((*path, key), value[key]))
            elif key is None and (kind is list or kind is dict):
                for name, member in enumerate(value) if kind is list else value.items():
                    deeper.append(((*path, name), member))
            elif kind is list and type(key) is int:
                deeper += [((*path, key), member) for member in value[key : key + 1]]
            elif value is not None:
                deeper.append((path, value if kind is Blocked else Blocked(value)))
        if not deeper:
            return deeper
        found = deeper
    return found
