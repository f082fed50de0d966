"""A resource's input properties, with what is secret in them."""

import json
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from plangate_cel import Unknown

from .paths import FieldPath, format_path, value_at
from .unknowns import WITHHELD

_NO_SECRETS: frozenset[FieldPath] = frozenset()
_ABSENT = object()
_SHOWN_LENGTH = 120


class Inputs:
    """Plain dicts, lists and scalars, with an `Unknown` wherever a value cannot be read.

    values: what rules see, without null properties. A dict, or an `Unknown` as a whole.
    with_nulls: the same with null properties kept, as an API server would get it.
    secrets: the paths of secret values. Their plaintext is in `values`: never print from there.
    """

    def __init__(
        self,
        values: Any,
        secrets: Iterable[FieldPath] = _NO_SECRETS,
        with_nulls: Callable[[], Any] | None = None,
    ) -> None:
        self.values = values
        self.secrets = frozenset(secrets)
        self._with_nulls = with_nulls

    @cached_property
    def with_nulls(self) -> Any:
        return self._with_nulls() if self._with_nulls else self.values

    def secret_around(self, path: FieldPath) -> FieldPath | None:
        """The outermost secret that `path` is, or lies inside."""
        prefixes = (path[:size] for size in range(len(path) + 1)) if self.secrets else ()
        return next((prefix for prefix in prefixes if prefix in self.secrets), None)

    @cached_property
    def masked(self) -> "Inputs":
        """With an `Unknown` for each secret. Whatever is computed from this is safe to show."""
        if not self.secrets:
            return self
        return Inputs(self._mask(self.values), self.secrets, lambda: self._mask(self.with_nulls))

    def _mask(self, root: Any) -> Any:
        ways = {path[:size] for path in self.secrets for size in range(len(path) + 1)}

        def mask(value: Any, path: FieldPath) -> Any:
            if path not in ways or isinstance(value, Unknown):
                return value
            if path in self.secrets:
                return Unknown(format_path(path), WITHHELD)
            if isinstance(value, dict):
                return {key: mask(member, (*path, key)) for key, member in value.items()}
            return [mask(member, (*path, index)) for index, member in enumerate(value)]

        return mask(root, ())

    @cached_property
    def places(self) -> dict[int, FieldPath]:
        """By `id`, the path of each value that is an object of its own in `values`."""
        places: dict[int, FieldPath] = {}
        pending: list[tuple[Any, FieldPath]] = [(self.values, ())]
        while pending:
            value, path = pending.pop()
            if isinstance(value, dict | list):
                members = value.items() if isinstance(value, dict) else enumerate(value)
                pending.extend((member, (*path, key)) for key, member in members)
            # Python shares its small values, so their identity says nothing.
            elif not isinstance(value, Unknown) and not (isinstance(value, str) and value[1:]):
                continue
            places[id(value)] = path
        return places

    def shown(self, path: FieldPath) -> str | None:
        """The value at `path` for a report; None if it is absent, unknown or secret."""
        value = value_at(self.masked.values, path, _ABSENT)
        return None if value is _ABSENT or isinstance(value, Unknown) else render(value)


def render(value: Any, length: int | None = _SHOWN_LENGTH) -> str:
    """Masked inputs, or a part of them, as one line of JSON of at most `length` characters."""
    text = json.dumps(value, ensure_ascii=False, sort_keys=True, default=_placeholder)
    return text if length is None or len(text) <= length else f"{text[: length - 3]}..."


def _placeholder(value: Any) -> str:
    return "[secret]" if getattr(value, "reason", "") == WITHHELD else "[unknown]"
