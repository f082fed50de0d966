"""The types of `item` and `key` at the end of a subject's path or a `forEach`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from plangate.model.embedded import Embedded
from plangate.rules.format.item_paths import PathStep
from plangate_cel.checker import Problem
from plangate_cel.checker.members import member
from plangate_cel.checker.types import (
    DYN,
    INT,
    NEVER,
    STRING,
    CelType,
    Field,
    Record,
    contents,
    describe,
    may_be,
    of_record,
    simple,
    union,
)

from .expressions import TextPlace

_TEXTS = simple("list", STRING)
_STATEMENT_FIELDS = {
    "Effect": Field(STRING),
    "Sid": Field(STRING, required=False),
    **dict.fromkeys(("Action", "NotAction", "Resource", "NotResource"), Field(_TEXTS, False)),
    **dict.fromkeys(("Principal", "NotPrincipal"), Field(simple("map", STRING, _TEXTS), False)),
    "Condition": Field(simple("map", STRING, simple("map", STRING, simple("list", DYN))), False),
}
#: What `statements()` gives.
STATEMENTS = simple("list", of_record(Record("an IAM statement", lambda: _STATEMENT_FIELDS)))


class ItemTypes(NamedTuple):
    """The types of `item` and `key`."""

    item: CelType
    key: CelType = NEVER

    @classmethod
    def of_any(cls, choices: Iterable["ItemTypes"]) -> "ItemTypes":
        pairs = list(choices)
        return cls(union(each.item for each in pairs), union(each.key for each in pairs))


def follow_path(
    start: ItemTypes, steps: Sequence[PathStep], place: TextPlace
) -> tuple[ItemTypes, list[Problem]]:
    """What lies at the end of the path that is written at `place`, and the steps that fail."""
    problems = []
    for step in steps:
        start, complaint = _step_into(start.item, step)
        if complaint:
            problems.append(Problem(place, step.offset, complaint))
    return start, problems


def _step_into(container: CelType, step: PathStep) -> tuple[ItemTypes, str]:
    if isinstance(step.key, Embedded):
        document = STATEMENTS if step.key is Embedded.STATEMENTS else DYN
        if may_be(container, "string", "map", "list"):
            return ItemTypes(document if container else NEVER, STRING), ""
        return ItemTypes(NEVER), f"{step.key} cannot open a value of type {describe(container)}"
    if isinstance(step.key, str) and not step.any_case:
        found = member(container, step.key)
        return ItemTypes(found.type, STRING), found.complaint
    kinds = {}
    if list in step.containers and not step.any_case:
        kinds["list"] = INT
    if dict in step.containers and not isinstance(step.key, int):
        kinds["map"] = STRING
    if keys := union(kinds[kind] for kind in kinds if may_be(container, kind)):
        return ItemTypes(union(contents(container, kind) for kind in kinds), keys), ""
    is_other_kind = step.key is None and may_be(container, "list", "map")
    hint = "; under strictTypes, [*] takes a list and .* a map" if is_other_kind else ""
    return ItemTypes(NEVER), f"cannot take members of a value of type {describe(container)}{hint}"
