"""The checker's front door."""

from collections.abc import Hashable, Iterable, Mapping

from ..environment import Environment
from ..program import Program
from .absence import unguarded
from .findings import Checked, Guard, Refinement, Risk, Scope
from .inference import Walker
from .types import DYN


class TypeChecker:
    """`refinements` are by name, for functions whose signatures do not say enough."""

    def __init__(
        self, environment: Environment, refinements: Mapping[str, Refinement] | None = None
    ) -> None:
        self.environment = environment
        self.refinements = refinements or {}

    def check(self, program: Program, scope: Scope, origin: Hashable = None) -> Checked:
        """A name that is not in `scope` may be anything."""
        walker = Walker(self.environment, self.refinements, program.source, origin)
        try:
            result = walker.type(program.tree, scope)
        except RecursionError:
            walker.complain(0, "the expression is nested too deeply to be checked", True)
            result = DYN
        return Checked(result, walker.problems, walker.risks)

    def unguarded(self, risks: Iterable[Risk], guard: Guard) -> list[Risk]:
        return unguarded(risks, guard, self.environment)
