"""What is wrong with a resource, in a form that survives reordering and holds no secret."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from plangate_cel import Unknown

from .inputs import Inputs, render
from .paths import FieldPath, format_path

_ABSENT = object()


def evidence_at(inputs: Inputs, paths: Iterable[FieldPath]) -> tuple[str, ...]:
    """One entry for each scalar at or under `paths`, sorted. Repeats are numbered."""
    leaves: dict[FieldPath, Any] = {}
    for path in paths:
        leaves.update(_leaves(*_follow(inputs.masked.values, path)))
    counts = Counter(_entry(path, value) for path, value in leaves.items())
    numbered = (
        f"{entry} #{number}" if number > 1 else entry
        for entry, count in counts.items()
        for number in range(1, count + 1)
    )
    return tuple(sorted(numbered))


def _follow(value: Any, path: FieldPath) -> tuple[FieldPath, Any]:
    for depth, key in enumerate(path):
        if isinstance(value, Unknown):
            return path[:depth], value
        try:
            value = value[key]
        except (LookupError, TypeError):
            return path, _ABSENT
    return path, value


def _leaves(path: FieldPath, value: Any) -> Iterator[tuple[FieldPath, Any]]:
    if isinstance(value, dict | list) and value:
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves((*path, key), member)
    else:
        yield path, value


def _entry(path: FieldPath, value: Any) -> str:
    place = format_path(0 if isinstance(key, int) else key for key in path).replace("[0]", "[]")
    return f"{place} is absent" if value is _ABSENT else f"{place}={render(value, None)}"
