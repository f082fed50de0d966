"""When two JSON values are the same one, for enums, sets and the keys of map lists."""

from collections.abc import Hashable, Sequence
from typing import Any

from plangate_cel import Unknown


def identity(value: Any) -> Hashable | None:
    """A key that equal values share, though `true` and `1` do not. None if a part is unknown."""
    kind = type(value)
    if kind is str or kind is int:
        return value  # type: ignore[no-any-return]
    if isinstance(value, dict | list):
        entries = value.items() if isinstance(value, dict) else enumerate(value)
        members = {key: identity(member) for key, member in entries}
        is_known = None not in members.values()
        return (isinstance(value, dict), frozenset(members.items())) if is_known else None
    if isinstance(value, Unknown):
        return None
    return value if kind is float else (value,)


def item_key(item: Any, names: Sequence[str]) -> Hashable | None:
    """What tells an item of a map list from the others. None if that is unknown."""
    if not isinstance(item, dict):
        return None if isinstance(item, Unknown) else ()
    key = tuple([identity(item[name]) if name in item else () for name in names])
    return None if None in key else key
