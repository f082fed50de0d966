"""`stack`: the other resources, by type and along property dependencies."""

from collections.abc import Hashable
from functools import cached_property
from typing import TypeAlias

from plangate.model.globs import glob_matches
from plangate.model.inputs import Inputs
from plangate.model.resource import Resource, Stack
from plangate.model.unknowns import NO_OPTION, NOT_RECORDED
from plangate.model.urns import name_in, type_in
from plangate_cel import Unknown
from plangate_cel.budget import spend
from plangate_cel.unknowns import PartialList, depends_on
from plangate_cel.values import Opaque

from .index import Index
from .resource_value import HIDDEN_RESOURCES, ResourceValue

Types: TypeAlias = tuple[str, ...]


class StackValue(Opaque):
    """One for each stack, shared by all rules. With `masked`, no secret can be read through it."""

    kind = "stack"

    def __init__(self, stack: Stack, masked: bool = False) -> None:
        self.stack = stack
        self.masked = masked
        self.indexes: dict[Hashable, Index] = {}
        self._visible: dict[Types, list[ResourceValue]] = {}
        self._by_id: dict[Types, dict[str, ResourceValue]] = {}

    @cached_property
    def without_secrets(self) -> "StackValue":
        return StackValue(self.stack, masked=True)

    def visible(self, types: Types) -> list[ResourceValue]:
        """Those of `types` that the input shows, and that exist afterwards. The list is shared."""
        if types not in self._visible:
            groups = self.stack.by_type
            self._visible[types] = [
                ResourceValue(resource, self.masked)
                for resource_type in groups
                if _is_among(resource_type, types)
                for resource in groups[resource_type]
                if resource.op != "delete"
            ]
        return self._visible[types]

    def of_type(self, types: Types) -> list[ResourceValue] | Unknown:
        visible = self.visible(types)
        return visible if self.stack.complete else PartialList(visible, [HIDDEN_RESOURCES])

    def dependencies(
        self, resource: Resource, field: str, types: Types
    ) -> list[ResourceValue] | Unknown:
        """The resources of `types` that the top-level input `field` depends on."""
        if resource.dependencies is None:
            return depends_on(Unknown(f"what {field} of {resource.name} refers to", NO_OPTION))
        ids = resource.dependencies.get(field)
        if not ids:
            return []
        spend(len(ids))
        if types not in self._by_id:
            self._by_id[types] = {each.resource.id: each for each in self.visible(types)}
        shown = self._by_id[types]
        if len(ids) == 1 and ids[0] in shown:
            return [shown[ids[0]]]
        found = (shown[id] if id in shown else self._hidden(id, types) for id in dict.fromkeys(ids))
        return [each for each in found if each is not None]

    def _hidden(self, urn: str, types: Types) -> ResourceValue | None:
        """A stand-in for a resource that the input leaves out. Its URN tells its type."""
        name, resource_type = name_in(urn), type_in(urn)
        if not resource_type or not _is_among(resource_type, types):
            return None
        hidden = Unknown(f"the resource {name}", NOT_RECORDED)
        resource = Resource(
            id=urn,
            type=resource_type,
            name=name,
            encoded=Inputs(hidden),
            provider_id=hidden,
            dependencies=None,
        )
        return ResourceValue(resource, self.masked)


def _is_among(resource_type: str, types: Types) -> bool:
    return any(glob_matches(pattern, resource_type) for pattern in types)
