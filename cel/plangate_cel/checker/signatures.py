"""The type of a call, from the written signatures of its function."""

from collections.abc import Sequence
from functools import cache

from ..functions import Function, Signature, split_types
from .types import DYN, NEVER, CelType, comparable, parameters_of, simple, union

# For each type parameter, what it was matched with.
_Matches = dict[str, list[CelType]]


def result_of(function: Function, arguments: Sequence[CelType]) -> CelType | None:
    """None if no overload fits."""
    results = []
    for signature in function.signatures():
        matches = _match_all(signature, arguments)
        if matches is not None:
            results.append(_substituted(signature.result, matches))
    return union(results) if results else None


def _match_all(signature: Signature, arguments: Sequence[CelType]) -> _Matches | None:
    patterns = signature.parameters_for(len(arguments))
    if patterns is None or "unknown" in patterns:
        return None
    each_match: list[_Matches] = [{} for _ in patterns]
    if not all(map(_match, patterns, arguments, each_match)):
        return None
    matches: _Matches = {}
    for found in each_match:
        for name, types in found.items():
            matches.setdefault(name, []).append(union(types))
    # A parameter that the result does not need is there to say that its values are compared.
    compared = (types for name, types in matches.items() if not _holds(signature.result, name))
    return matches if all(comparable(types[0], types[-1]) for types in compared) else None


@cache
def _parse(pattern: str) -> tuple[str, tuple[str, ...]]:
    kind, _, inner = pattern.partition("(")
    return kind, split_types(inner[:-1])


def _holds(pattern: str, name: str) -> bool:
    kind, inner = _parse(pattern)
    return kind == name or any(_holds(each, name) for each in inner)


def _match(pattern: str, subject: CelType, matches: _Matches) -> bool:
    kind, inner = _parse(pattern)
    if len(kind) == 1:
        matches.setdefault(kind, []).append(subject)
        return True
    if kind == "dyn" or subject in (DYN, NEVER):
        return all(_match(each, subject, matches) for each in inner)
    fits = [
        all(_match(*pair, matches) for pair in zip(inner, parameters_of(shape), strict=False))
        for shape in subject
        if shape.kind == kind
    ]
    return any(fits)


def _substituted(pattern: str, matches: _Matches) -> CelType:
    kind, inner = _parse(pattern)
    if len(kind) == 1:
        return union(matches.get(kind, ()))
    bare = {"list": [DYN], "optional": [DYN], "map": [DYN, DYN]}.get(kind, [])
    return simple(kind, *([_substituted(each, matches) for each in inner] or bare))
