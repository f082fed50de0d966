"""Which fields of a type the checker asks for, and which of those the type lacks."""

from collections.abc import Mapping
from typing import Any

from plangate_cel.checker.types import NEVER, CelType, Field, Record, Shape

#: The names on the way to a field. Steps into lists and maps are left out.
FieldNames = tuple[str, ...]


class FieldReads:
    """A log of reads from a type. A missing field gives no complaint, and is only noted here.

    missing: for each field that is not there, the fields that are there beside it.
    """

    def __init__(self) -> None:
        self.found: set[FieldNames] = set()
        self.missing: dict[FieldNames, list[str]] = {}

    @property
    def values_read(self) -> set[FieldNames]:
        """The fields that exist and that are read for themselves, not on the way to another."""
        ways = {each[:end] for each in (*self.found, *self.missing) for end in range(len(each))}
        return self.found - ways

    def watch(self, subject: CelType, way: FieldNames = ()) -> CelType:
        """The same type, but logging each read of a field at any depth."""
        return tuple(self._watched(shape, way) for shape in subject)

    def _watched(self, shape: Shape, way: FieldNames) -> Shape:
        if (record := shape.record) is None:
            parameters = tuple(self.watch(each, way) for each in shape.parameters)
            return shape._replace(parameters=parameters)
        watched = Record(
            record.name, lambda: _WatchedFields(self, record, way), record.rest, record.admits
        )
        return shape._replace(record=watched)


class _WatchedFields(dict[str, Field]):
    def __init__(self, reads: FieldReads, record: Record, way: FieldNames) -> None:
        super().__init__(record.fields)
        self._reads = reads
        self._record = record
        self._way = way

    def get(self, name: str, default: Any = None, /) -> Any:
        way, record = (*self._way, name), self._record
        if name not in self and (record.rest is None or not record.admits(name)):
            self._reads.missing[way] = list(self)
            return Field(NEVER, required=False)
        self._reads.found.add(way)
        field = super().get(name)
        return field and field._replace(type=self._reads.watch(field.type, way))


def top_fields(inputs: CelType) -> Mapping[str, Field]:
    return inputs[0].record.fields if inputs[0].record else {}
