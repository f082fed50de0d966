"""What is wrong with a resource, in a form that survives reordering and holds no secret."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from plangate_cel import Unknown

from .embedded import plain_path
from .inputs import ABSENT, Inputs, render
from .paths import FieldPath, format_path, without_indexes
from .unknowns import WITHHELD

#: Ends the path of a list or map whose size counts. No index is negative.
SIZE = -1

_HIDDEN = Unknown(reason=WITHHELD)


def evidence_at(
    inputs: Inputs, paths: Iterable[FieldPath], *, hide_values: bool = False
) -> tuple[str, ...]:
    """One entry for each scalar at or under `paths`, sorted. Repeats are numbered.

    hide_values: the value at each path counts as one secret.
    """
    leaves: dict[FieldPath, Any] = {}
    for path in dict.fromkeys(paths):
        if path[-1:] == (SIZE,):
            _, value = inputs.masked.follow(path[:-1])
            leaves[(*path[:-1], "size()")] = (
                len(value) if isinstance(value, dict | list) else _HIDDEN
            )
            continue
        reached, value = inputs.masked.follow(path)
        is_hidden = hide_values and value is not ABSENT and not isinstance(value, Unknown)
        leaves.update(leaves_under(reached, _HIDDEN if is_hidden else value))
    counts = Counter(_entry(path, value) for path, value in leaves.items())
    numbered = (
        f"{entry} #{number}" if number > 1 else entry
        for entry, count in counts.items()
        for number in range(1, count + 1)
    )
    return tuple(sorted(numbered))


def released_evidence_at(
    inputs: Inputs, paths: Iterable[FieldPath], own: tuple[str, ...], *, hide_values: bool = False
) -> tuple[str, ...]:
    """As a baseline of version 1 has it. `own` is `evidence_at` the same paths."""
    # The search only adds secrets, so equal sizes mean that it found none.
    if len(inputs.secrets) == len(inputs.hidden):
        return own
    return evidence_at(inputs.unsearched, paths, hide_values=hide_values)


def leaves_under(path: FieldPath, value: Any) -> Iterator[tuple[FieldPath, Any]]:
    """Each scalar and empty container in `value`, which stands at `path`."""
    if isinstance(value, dict | list) and value:
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves_under((*path, key), member)
    else:
        yield path, value


def _entry(path: FieldPath, value: Any) -> str:
    place = format_path(without_indexes(plain_path(path))).replace("[0]", "[]")
    return f"{place} is absent" if value is ABSENT else f"{place}={render(value, None)}"
