"""What is known of an expression without compiling it, which an index can therefore store."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from plangate_cel import CompileError, Program
from plangate_cel.tree import Logic

from .environment import ITEM_NAMES, compile_source
from .needs import Read, reads_in


class Outline(NamedTuple):
    """`first_choice` is the `a` of an expression `a || b`, or else empty."""

    reads: frozenset[Read]
    first_choice: str


def outline_of(program: Program) -> Outline:
    reads = frozenset(read for read, _ in reads_in(program.tree))
    tree, source = program.tree, program.source
    if not isinstance(tree, Logic) or not tree.decisive:
        return Outline(reads, "")
    first = source[: source.rindex("||", 0, tree.operands[1].start)]
    try:
        compile_source(first, program.environment.strict_types)
    except CompileError:
        return Outline(reads, "")  # the `||` stands in brackets
    return Outline(reads, first)


class Expression:
    """An expression that is compiled on first use: most messages and variables are never reached.

    reads: its own, and those of the variables that it reads.
    """

    def __init__(self, source: str, strict_types: bool, reads: frozenset[Read]) -> None:
        self.source = source
        self.reads = reads
        self.reads_item = any(read[0] in ITEM_NAMES for read in reads)
        self._strict_types = strict_types

    @cached_property
    def program(self) -> Program:
        return compile_source(self.source, self._strict_types)


class Programs(dict[str, Program]):
    """The programs of some variables, by name."""

    def __init__(self, variables: Mapping[str, Expression]) -> None:
        self._variables = variables

    def __missing__(self, name: str) -> Program:
        self[name] = self._variables[name].program
        return self[name]

    def __contains__(self, name: object) -> bool:
        return name in self._variables
