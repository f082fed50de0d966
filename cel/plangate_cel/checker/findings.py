"""What the checker is told about names, and what it gives back."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from ..tree import Node
from .types import CelType, Steps


class Binding:
    """What a name stands for.

    One that is computed on first use has its `definition`. Its `risks` count where it is read.
    """

    def __init__(
        self,
        type: CelType,
        definition: "tuple[Node, Scope] | None" = None,
        risks: "Sequence[Risk]" = (),
    ) -> None:
        self.type = type
        self.definition = definition
        self.risks = risks


#: By name. A name may have two parts, as `variables.limit` has.
Scope: TypeAlias = Mapping[str, Binding]


#: From a call's argument types, gives its exact result, and pairs of a
#: string type and the constants that must fit it.
Refinement: TypeAlias = Callable[
    [Sequence[CelType]], tuple[CelType, Sequence[tuple[CelType, CelType]]]
]


class Place(NamedTuple):
    """A value that is reached from a name by constant steps."""

    root: Binding
    steps: Steps = ()


class Problem(NamedTuple):
    """`origin` is the caller's name for the expression that `offset` lies in."""

    origin: Hashable
    offset: int
    message: str
    is_warning: bool = False


class Risk(NamedTuple):
    """A read of a field that may be absent.

    by_shape: it is absent only from some shapes, which any condition may be telling apart.
    """

    place: Place
    problem: Problem
    by_shape: bool


class Guard(NamedTuple):
    """Something matters only when this expression gives `wanted`, or has members."""

    node: Node
    scope: Scope
    wanted: bool


class Checked(NamedTuple):
    type: CelType
    problems: Sequence[Problem]
    risks: Sequence[Risk]
