"""The type of a field, and what to say when there is no such field."""

from collections.abc import Callable
from typing import NamedTuple

from ..errors import did_you_mean
from .types import DYN, NEVER, CelType, Field, Shape, Steps, contents, describe, union

_MOST_LISTED = 12


class Member(NamedTuple):
    """
    complaint: empty unless no shape has the field.
    is_optional: a shape that has it may leave it out.
    is_partial: some shape does not have it.
    """

    type: CelType
    complaint: str = ""
    is_optional: bool = False
    is_partial: bool = False


def member(subject: CelType, name: str) -> Member:
    if subject in (DYN, NEVER):
        return Member(subject)
    fields = [_field(shape, name) for shape in subject]
    found = [field for field in fields if field]
    if not found:
        return Member(NEVER, _complaint(subject, name))
    is_optional = not all(field.required for field in found)
    return Member(union(field.type for field in found), "", is_optional, len(found) < len(fields))


def _field(shape: Shape, name: str) -> Field | None:
    if shape.kind != "map":
        return None
    if shape.record is None:
        return Field(shape.parameters[1])
    if (field := shape.record.fields.get(name)) is None:
        rest = shape.record.rest
        return Field(rest) if rest is not None and shape.record.admits(name) else None
    if (assures := shape.assures) is None:
        return field
    inner = assured(field.type, lambda steps: assures((name, *steps)))
    return Field(inner, field.required or assures((name,)))


def assured(subject: CelType, assures: Callable[[Steps], bool]) -> CelType:
    """`subject`, known to have the fields that `assures` is true of."""

    def also(shape: Shape) -> Shape:
        earlier = shape.assures
        return shape._replace(
            assures=(lambda steps: earlier(steps) or assures(steps)) if earlier else assures
        )

    return tuple(also(shape) if shape.record else shape for shape in subject)


def _complaint(subject: CelType, name: str) -> str:
    records = [shape.record for shape in subject if shape.record]
    if not records:
        is_in_members = contents(subject, "list") and member(contents(subject, "list"), name).type
        hint = "; read it from the members of the list" if is_in_members else ""
        return f"a value of type {describe(subject)} has no field '{name}'{hint}"
    known = sorted({field for record in records for field in record.fields})
    if not known and all(record.is_literal for record in records):
        # All that is left of `x.orValue({})` after a fault in x.
        return ""
    hint = did_you_mean(name, known)
    if records[0].noun:
        return f"undeclared {records[0].noun} '{name}'{hint}"
    if not hint and known:
        more = ", ..." if len(known) > _MOST_LISTED else ""
        hint = f"; the fields are {', '.join(known[:_MOST_LISTED])}{more}"
    owners = list(dict.fromkeys(record.name for record in records if record.name)) or ["the map"]
    others = f" or {len(owners) - 1} more" if len(owners) > 1 else ""
    return f"no field '{name}' in {owners[0]}{others}{hint}"
