"""A resource's input properties, with what is secret in them."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import Any

from plangate_cel import EvalError, Unknown

from .embedded import OPENERS, Embedded
from .embedded_secrets import secrets_in
from .paths import FieldPath, format_path, value_at, without_indexes
from .unknowns import WITHHELD

_NO_SECRETS: frozenset[FieldPath] = frozenset()
ABSENT: Any = object()
_SHOWN_LENGTH = 120


class Inputs:
    """Plain dicts, lists and scalars, with an `Unknown` wherever a value cannot be read.

    values: what rules see, without null properties. A dict, or an `Unknown` as a whole.
    with_nulls: the same with null properties kept, as an API server would get it. A source
        gives it whenever the input holds a null, as a property or in a list.
    marked: the paths of the values that the tool itself keeps secret.
    hidden: those and the `unmarked`, which the source knows to be secret for another reason.
    """

    def __init__(
        self,
        values: Any,
        secrets: Iterable[FieldPath] = _NO_SECRETS,
        with_nulls: Callable[[], Any] | None = None,
        *,
        unmarked: frozenset[FieldPath] = _NO_SECRETS,
    ) -> None:
        self.values = values
        self.marked = frozenset(secrets)
        self.hidden = self.marked.union(unmarked) if unmarked else self.marked
        self._with_nulls = with_nulls

    @cached_property
    def secrets(self) -> frozenset[FieldPath]:
        """The paths of all secret values. Their plaintext is in `values`: never print from there.

        Beyond `hidden` this searches every value, so leave it until there is something to show.
        """
        found = (path + each for value, path in self._members() for each in secrets_in(value))
        return self.hidden.union(found)

    @cached_property
    def unsearched(self) -> "Inputs":
        """With no secrets but the `hidden` ones, as a baseline of version 1 saw them.

        Also for reading a name or a schema, which a search would slow down or spoil.
        """
        same = Inputs(self.values, self.marked, self._with_nulls, unmarked=self.hidden)
        same.secrets = self.hidden
        return same

    def hiding_as(self, other: "Inputs") -> "Inputs":
        """With the fields hidden that `other` hides. Entries move, so any index is a match."""
        fields = set(map(without_indexes, other.hidden))
        if not fields:
            return self
        same = (path for _, path in self._members() if without_indexes(path) in fields)
        return Inputs(self.values, self.marked, self._with_nulls, unmarked=self.hidden.union(same))

    @cached_property
    def with_nulls(self) -> Any:
        return self._with_nulls() if self._with_nulls else self.values

    @property
    def for_rules(self) -> "Inputs":
        """As rules see them: a null entry of a list is absent too, so later ones move up."""
        return self._without_null_entries[0] if self._with_nulls else self

    def written_path(self, path: FieldPath) -> FieldPath:
        """A path in `for_rules`, with the indexes that the input has."""
        written = self._without_null_entries[1] if self._with_nulls else {}
        known = next((size for size in range(len(path), 0, -1) if path[:size] in written), 0)
        return written.get(path[:known], ()) + path[known:]

    @cached_property
    def _without_null_entries(self) -> tuple["Inputs", dict[FieldPath, FieldPath]]:
        """And for each of their paths, the one that it had."""
        written: dict[FieldPath, FieldPath] = {}

        def copy(value: Any, old: FieldPath, new: FieldPath) -> Any:
            written[new] = old
            if isinstance(value, dict):
                return {key: copy(each, (*old, key), (*new, key)) for key, each in value.items()}
            if isinstance(value, list):
                kept = enumerate(at for at, each in enumerate(value) if each is not None)
                return [copy(value[at], (*old, at), (*new, index)) for index, at in kept]
            return value

        if not _has_null_entry(self.values):
            return Inputs(self.values, self.marked, unmarked=self.hidden), written
        values = copy(self.values, (), ())
        marked = (new for new, old in written.items() if old in self.marked)
        hidden = frozenset(new for new, old in written.items() if old in self.hidden)
        return Inputs(values, marked, unmarked=hidden), written

    def follow(self, path: FieldPath) -> tuple[FieldPath, Any]:
        """The value at `path`, or `ABSENT`; or what is in the way, with the path up to it."""
        value = self.values
        for depth, step in enumerate(path):
            if isinstance(value, Unknown):
                return path[:depth], value
            if not isinstance(step, Embedded) or value is ABSENT:
                value = value_at(value, (step,), ABSENT)
                continue
            if (way := path[: depth + 1]) not in self._documents:
                try:
                    self._documents[way] = OPENERS[step](value)
                except EvalError:
                    return path[:depth], value
            value = self._documents[way]
        return path, value

    @cached_property
    def _documents(self) -> dict[FieldPath, Any]:
        """The embedded documents that have been opened. Each may have thousands of findings."""
        return {}

    def secret_around(self, path: FieldPath) -> FieldPath | None:
        """The outermost secret that `path` is, or lies inside."""
        prefixes = (path[:size] for size in range(len(path) + 1)) if self.secrets else ()
        return next((prefix for prefix in prefixes if prefix in self.secrets), None)

    @cached_property
    def masked(self) -> "Inputs":
        """With an `Unknown` for each secret. Whatever is computed from this is safe to show."""
        if not self.secrets:
            return self
        values, with_nulls = self._mask(self.values), lambda: self._mask(self.with_nulls)
        return Inputs(values, self.marked, with_nulls, unmarked=self.secrets)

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
    def unknown_paths(self) -> dict[Unknown, FieldPath]:
        """The path of each unknown in `values`."""
        return {value: path for value, path in self._members() if isinstance(value, Unknown)}

    @cached_property
    def places(self) -> dict[int, FieldPath]:
        """By `id`, the path of each value that is an object of its own in `values`."""
        return {
            id(value): path
            for value, path in self._members()
            # Python shares its small values, so their identity says nothing.
            if isinstance(value, dict | list | Unknown) or (isinstance(value, str) and value[1:])
        }

    def _members(self) -> Iterator[tuple[Any, FieldPath]]:
        pending: list[tuple[Any, FieldPath]] = [(self.values, ())]
        while pending:
            value, path = pending.pop()
            yield value, path
            if isinstance(value, dict | list):
                members = value.items() if isinstance(value, dict) else enumerate(value)
                pending.extend((member, (*path, key)) for key, member in members)

    def shown(self, path: FieldPath) -> str | None:
        """The value at `path` for a report; None if it is absent, unknown or secret."""
        value = value_at(self.masked.values, path, ABSENT)
        return None if value is ABSENT or isinstance(value, Unknown) else render(value)


def _has_null_entry(value: Any) -> bool:
    if type(value) is dict:
        return any(map(_has_null_entry, value.values()))
    return value is None or (type(value) is list and any(map(_has_null_entry, value)))


def render(value: Any, length: int | None = _SHOWN_LENGTH) -> str:
    """Masked inputs, or a part of them, as one line of JSON of at most `length` characters."""
    text = json.dumps(value, ensure_ascii=False, sort_keys=True, default=_placeholder)
    return text if length is None or len(text) <= length else f"{text[: length - 3]}..."


def _placeholder(value: Any) -> str:
    return "[secret]" if getattr(value, "reason", "") == WITHHELD else "[unknown]"
