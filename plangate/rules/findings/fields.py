"""The fields that a finding is about: where they are, and what of them can be shown."""

from collections.abc import Container, Iterable, Sequence
from typing import Any, NamedTuple

from plangate.model.embedded import Embedded, split_at_document
from plangate.model.evidence import SIZE, evidence_at, leaves_under, released_evidence_at
from plangate.model.inputs import ABSENT, Inputs, render
from plangate.model.paths import FieldPath
from plangate.model.resource import Resource, View
from plangate.model.unknowns import WITHHELD
from plangate.rules.expressions.compiled import CompiledRule
from plangate.rules.stack.resource_value import SURROUNDINGS, ResourceValue
from plangate_cel import Unknown


class Place(NamedTuple):
    """A field of the resource that the user wrote, which for a view is the native one."""

    resource: Resource
    steps: FieldPath
    value: str | None


class Fields:
    """The inputs of one resource, as one rule's findings may tell of them."""

    def __init__(self, resource: Resource, rule: CompiledRule) -> None:
        self._resource = resource
        self._inputs = resource.inputs.for_rules
        self._named_keys = rule.named_keys
        self._hides_values = rule.hides_values
        self._hides_objects = rule.hides_objects

    def public(self, path: FieldPath) -> FieldPath:
        """The path up to the first key that would give away a part of a secret."""
        return _public(self._inputs, path, self._named_keys) if self._inputs.secrets else path

    def place(self, path: FieldPath) -> Place:
        path, resource = self.public(path), self._resource
        _, value = self._inputs.masked.follow(path)
        outer, inner = split_at_document(path)
        outer = resource.inputs.written_path(outer)
        if isinstance(resource, View):
            outer = resource.native_path(outer)
            resource = resource.native
            # The keys within a value differ too.
            native = resource.inputs.masked.follow(outer)[1]
            if not inner and isinstance(value, dict | list) and isinstance(native, dict | list):
                value = native
        is_hidden = self._hides_values or (self._hides_objects and not _is_plain(value))
        is_shown = path and value is not ABSENT and not isinstance(value, Unknown)
        shown = render(value) if is_shown and not is_hidden else None
        return Place(resource, outer + inner, shown)

    def evidence(self, paths: Iterable[FieldPath]) -> tuple[str, ...]:
        public = (self.public(path) for path in paths)
        return evidence_at(self._inputs, public, hide_values=self._hides_values)

    def released_evidence(
        self, paths: Iterable[FieldPath], own: tuple[str, ...]
    ) -> tuple[str, ...]:
        """As a baseline of version 1 has it. `own` is the `evidence` at the same paths."""
        public = (_public(self._inputs.unsearched, path, self._named_keys) for path in paths)
        return released_evidence_at(self._inputs, public, own, hide_values=self._hides_values)

    def leaves(self, paths: Sequence[FieldPath]) -> list[FieldPath]:
        """The scalars under `paths`, so that one more of them shows even if values are hidden."""
        masked = self._inputs.masked
        sizes = [path for path in paths if path[-1:] == (SIZE,)]
        whole = (masked.follow(path) for path in paths if path[-1:] != (SIZE,))
        return [*(leaf for each in whole for leaf, _ in leaves_under(*each)), *sizes]

    def are_given(self, paths: Sequence[FieldPath]) -> bool:
        """Whether each is a scalar, or a list of scalars, that the inputs hold."""
        return bool(paths) and all(_is_plain(self._inputs.follow(path)[1]) for path in paths)

    def evidence_around(self, paths: Sequence[FieldPath]) -> tuple[str, ...]:
        """For fields of `resource` other than its inputs, such as `provider.region`."""
        value, entries = ResourceValue(self._resource, masked=True), []
        for field in dict.fromkeys(str(path[0]) for path in paths):
            whole = value.surroundings(field) if field in SURROUNDINGS else None
            inputs = whole.for_rules if whole else Inputs(value.get(field))
            if field == "config":
                # An older CLI's pack hides all config, yet must find what a scan recorded.
                inputs = Inputs(inputs.values, inputs.marked)
            within = (path[1:] for path in paths if path[0] == field)
            public = (_public(inputs, path, self._named_keys) for path in within)
            found = evidence_at(inputs, public, hide_values=self._hides_values)
            entries += [f"resource.{field}: {each}" for each in found]
        return tuple(entries)


def _is_plain(value: Any) -> bool:
    members = value if isinstance(value, list) and value else [value]
    return all(isinstance(each, str | int | float) for each in members)


def _public(inputs: Inputs, path: FieldPath, named_keys: Container[object]) -> FieldPath:
    value, is_secret = inputs.masked.values, False
    for depth, key in enumerate(path):
        is_secret = is_secret or (isinstance(value, Unknown) and value.reason == WITHHELD)
        if isinstance(key, Embedded) and is_secret:
            return path[:depth]
        _, value = inputs.masked.follow(path[: depth + 1])
        # A key that is absent was computed, perhaps from a secret.
        is_hidden = is_secret or value is ABSENT
        if is_hidden and type(key) is str and key not in named_keys:
            return path[:depth]
    return path
