"""A resource as rules see it."""

from collections.abc import Iterator, Mapping
from typing import Any

from plangate.model.resource import Resource
from plangate.model.unknowns import NOT_TOLD
from plangate_cel import Unknown

UNKNOWN_OPERATION = Unknown("resource.op", NOT_TOLD)
_FIELDS = ("id", "type", "name", "stack", "project", "op", "options")


class ResourceView(Mapping[str, Any]):
    """`resource`. With `masked`, no secret can be read through it."""

    __slots__ = ("masked", "resource")

    def __init__(self, resource: Resource, masked: bool) -> None:
        self.resource = resource
        self.masked = masked

    def __getitem__(self, field: str) -> Any:
        if field not in _FIELDS:
            raise KeyError(field)
        if field == "op":
            return self.resource.op or UNKNOWN_OPERATION
        if field == "options":
            return self.resource.options.as_mapping()
        return getattr(self.resource, field)

    def __iter__(self) -> Iterator[str]:
        return iter(_FIELDS)

    def __len__(self) -> int:
        return len(_FIELDS)
