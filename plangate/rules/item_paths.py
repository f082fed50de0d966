"""`forEach` paths, such as `aclRules[*].ip`, `containers[*].env[*]` and `tags["a/b"]`."""

import re
from typing import Any, NamedTuple

from plangate.model.paths import FieldPath
from plangate_cel import Unknown

_STEP = r"""(?:^|\.)([^\s.\[\]*"']+)|(\[\*\]|\.\*)|\[(\d{1,9})\]|\[(?:"([^"]*)"|'([^']*)')\]"""


class PathSyntaxError(ValueError):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class Step(NamedTuple):
    """`key` is None for every member of a list or map. `offset` is its place in the text."""

    key: str | int | None
    offset: int


class Blocked(NamedTuple):
    """The way to some items ends at this value: an `Unknown`, or one of the wrong type."""

    value: Any


def parse_item_path(text: str) -> tuple[Step, ...]:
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
            Step(key if every or key is not None else "", match.start(match.lastindex or 0))
        )
        offset = match.end()
    return tuple(steps)


def items_at(root: Any, steps: tuple[Step, ...]) -> list[tuple[FieldPath, Any]]:
    """The items and their paths, in order. An absent field gives none."""
    found: list[tuple[FieldPath, Any]] = [((), root)]
    for key, _ in steps:
        deeper: list[tuple[FieldPath, Any]] = []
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


def item_at(root: Any, path: FieldPath) -> Any:
    """The item that `items_at` found at `path`, in masked inputs: a secret on the way hides it."""
    for key in path:
        if isinstance(root, Unknown):
            break
        root = root[key]
    return root
