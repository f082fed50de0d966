"""Whether a field of one resource names another resource, and finding the pairs quickly."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from plangate.model.resource import Resource
from plangate_cel import EvalError, Optional, Unknown
from plangate_cel.budget import spend
from plangate_cel.library.narrowing import known_members
from plangate_cel.unknowns import PartialList, depends_on
from plangate_cel.values import MISSING, Value, kind_of

from .resource_value import HIDDEN_RESOURCES, ResourceValue
from .stack_value import StackValue, Types


class Names(NamedTuple):
    """The names in a value, which may be one, an optional or a list. Empty text is no name."""

    known: set[Hashable]
    unknown: list[Unknown]

    @classmethod
    def of(cls, value: Value) -> "Names":
        names, pending = cls(set(), []), [value]
        for member in pending:
            if isinstance(member, list):
                spend(len(member))
                pending += member
            elif isinstance(member, Optional):
                pending.append(member.value)
            elif isinstance(member, Unknown):
                names.unknown.append(member)
                pending.append(member.known if isinstance(member, PartialList) else None)
            elif type(member) in (str, int):
                names.known.update([member] if member != "" else ())
            elif member is not MISSING and member is not None:
                raise EvalError(f"names() needs text, not {kind_of(member)}")
        return names

    @property
    def is_set(self) -> bool:
        return bool(self.known or self.unknown)


class Field(NamedTuple):
    """A field that may name a resource. `input` is the top-level input that holds it."""

    owner: Resource
    input: str
    names: Names

    @property
    def dependency_ids(self) -> Iterable[str | Unknown]:
        return (self.owner.dependencies or {}).get(self.input) or ()


def names_resource(
    stack: StackValue, field: Field, target: Resource, name: Names, family: Types
) -> bool | Unknown:
    """Whether `field` names `target`. `family` are the types that count as the target's."""
    ours, theirs = field.names.known, name.known
    if target.type.startswith("azure"):
        # Azure takes names and ids in any case.
        ours, theirs = _folded(ours), _folded(theirs)
    if target.id in field.dependency_ids or not ours.isdisjoint(theirs):
        return True
    if not field.names.is_set:
        return False
    unknowns = [*field.names.unknown, *name.unknown]
    linked = stack.dependencies(field.owner, field.input, family)
    if isinstance(linked, Unknown):
        # Two known names that differ settle it even where dependencies are not recorded.
        return depends_on(linked, *unknowns) if unknowns or not name.known else False
    return depends_on(*unknowns) if unknowns and not linked else False


def _folded(names: Iterable[Hashable]) -> set[Hashable]:
    return {name.lower() if isinstance(name, str) else name for name in names}


class _Candidates:
    """Resources by the names that they hold, and apart those whose names are not all known."""

    def __init__(self) -> None:
        self.by_name: dict[Hashable, list[ResourceValue]] = {}
        self.named: list[ResourceValue] = []
        self.uncertain: list[ResourceValue] = []
        #: Those that matter only where dependencies are not recorded and names cannot settle it.
        self.unsettled: list[ResourceValue] = []

    def add(self, resource: ResourceValue, names: Iterable[Hashable]) -> None:
        for name in _folded(names):
            self.by_name.setdefault(name, []).append(resource)

    def having(self, names: Iterable[Hashable]) -> list[ResourceValue]:
        return [each for name in _folded(names) for each in self.by_name.get(name, ())]


class FieldIndex:
    """The resources whose field might name a resource of one family of types."""

    def __init__(
        self,
        stack: StackValue,
        types: Types,
        family: Types,
        field_of: Callable[[ResourceValue], Field],
    ) -> None:
        self._complete = stack.stack.complete
        self._found = found = _Candidates()
        for resource in stack.visible(types):
            try:
                field = field_of(resource)
            except EvalError:
                found.uncertain.append(resource)  # so that the error comes up again
                continue
            found.add(resource, [*field.names.known, *((id,) for id in field.dependency_ids)])
            linked = stack.dependencies(field.owner, field.input, family)
            if field.names.is_set and (isinstance(linked, Unknown) or not linked):
                (found.uncertain if field.names.unknown else found.named).append(resource)
                found.unsettled += [resource] if isinstance(linked, Unknown) else ()

    def candidates(self, target: Resource, name: Names) -> list[ResourceValue] | Unknown:
        found = self._found.having([(target.id,), *name.known]) + self._found.uncertain
        found += self._found.named if name.unknown else ()
        found += () if name.known else self._found.unsettled
        # What an input hides is unchanged, so it cannot name a resource that is yet to be made.
        return _each_once(found, self._complete or target.op == "create")


class NameIndex:
    """The resources of some types that a field might name."""

    def __init__(
        self, stack: StackValue, types: Types, name_of: Callable[[ResourceValue], Names]
    ) -> None:
        self._types = types
        self._by_type: dict[str, _Candidates] = {}
        for resource in stack.visible(types):
            found = self._by_type.setdefault(resource.resource.type, _Candidates())
            found.named.append(resource)
            try:
                name = name_of(resource)
            except EvalError:
                found.uncertain.append(resource)
                continue
            found.add(resource, name.known)
            found.uncertain += [resource] if name.unknown else ()
            found.unsettled += () if name.known else [resource]

    def candidates(
        self, stack: StackValue, field: Field, family: Types | None
    ) -> list[ResourceValue] | Unknown:
        """With no `family`, each type is one of its own."""
        linked = stack.dependencies(field.owner, field.input, self._types)
        found = list(known_members(linked))
        is_complete = stack.stack.complete or bool(found) or not field.names.is_set
        for resource_type, group in self._by_type.items() if field.names.is_set else ():
            found += group.having(field.names.known)
            relatives = stack.dependencies(field.owner, field.input, family or (resource_type,))
            if isinstance(relatives, Unknown) or not relatives:
                found += group.named if field.names.unknown else group.uncertain
                found += group.unsettled if isinstance(relatives, Unknown) else ()
        return _each_once(found, is_complete)


def _each_once(found: list[ResourceValue], is_complete: bool) -> list[ResourceValue] | Unknown:
    spend(len(found))
    by_id = {each.identity: each for each in found}
    distinct = [by_id[id] for id in sorted(by_id)]
    return distinct if is_complete else PartialList(distinct, [HIDDEN_RESOURCES])
