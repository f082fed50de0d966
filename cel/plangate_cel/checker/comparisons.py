"""Comparisons whose result does not depend on the data."""

from collections.abc import Iterator
from typing import NamedTuple

from .types import UNWRAP, CelType, comparable, contents, describe, may_be


class Objection(NamedTuple):
    """`text` is the constant at fault, if one is."""

    message: str
    is_warning: bool = False
    text: str | None = None


def objections_to_equality(left: CelType, right: CelType) -> Iterator[Objection]:
    if comparable(left, right):
        yield from objections_to_texts(left, right)
        yield from objections_to_texts(right, left)
    elif "null" in (describe(left), describe(right)):
        other = right if describe(left) == "null" else left
        hint = "test for an absent field with has()"
        yield Objection(f"a value of type {describe(other)} is never null; {hint}", True)
    else:
        pair = f"{describe(left)} with {describe(right)}"
        yield Objection(f"cannot compare {pair}: they are never equal{_hint(left, right)}")


def objections_to_texts(subject: CelType, constants: CelType) -> Iterator[Objection]:
    """The constant strings that `subject` can never be."""
    strings = [shape for shape in subject if shape.kind == "string"]
    vocabularies = [shape.vocabulary for shape in strings if shape.vocabulary]
    if not vocabularies or any(not each.vocabulary and each.text is None for each in strings):
        return
    allowed = {None, *(shape.text for shape in strings)}
    for text in (shape.text or "" for shape in constants if shape.text not in allowed):
        reasons = [vocabulary.objection(text) for vocabulary in vocabularies]
        if all(reasons):
            yield Objection(reasons[0], not vocabularies[0].is_certain, text)


def _hint(left: CelType, right: CelType) -> str:
    for one, other in (left, right), (right, left):
        if any(shape.kind == "optional" for shape in one) and not may_be(other, "optional"):
            return UNWRAP
        if (members := contents(one, "list")) and comparable(members, other):
            return "; test the members of a list with `in` or exists()"
        if may_be(one, "string") and may_be(other, "int", "double", "bool"):
            is_constant = all(shape.text is not None for shape in one)
            return "; leave out the quotes" if is_constant else "; quote the value, or convert one"
    return ""
