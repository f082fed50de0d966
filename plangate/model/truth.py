"""Answers that may rest on an unknown."""

from collections.abc import Iterable
from typing import TypeAlias

from plangate_cel import Unknown
from plangate_cel.unknowns import depends_on

Truth: TypeAlias = bool | Unknown


def all_of(truths: Iterable[Truth]) -> Truth:
    unknowns = []
    for truth in truths:
        if truth is False:
            return False
        if truth is not True:
            unknowns.append(truth)
    return depends_on(*unknowns) if unknowns else True


def negated(truth: Truth) -> Truth:
    return not truth if isinstance(truth, bool) else truth


def any_of(truths: Iterable[Truth]) -> Truth:
    return negated(all_of(map(negated, truths)))
