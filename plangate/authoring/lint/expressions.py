"""The expressions of a rule or a pack, type-checked for one type of `self` and of `item`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from plangate.documents.document import Document
from plangate.model.paths import FieldPath, value_at
from plangate.rules.expressions.environment import compile_source
from plangate.rules.format.faults import source_of
from plangate_cel import CompileError, Program
from plangate_cel.checker import Binding, Guard, Problem, Risk, Scope, TypeChecker
from plangate_cel.checker.types import NEVER, CelType, Field, Record, of_record


class TextPlace(NamedTuple):
    """Where an expression or a path is written."""

    document: Document
    path: FieldPath

    @property
    def source(self) -> str:
        return source_of(value_at(self.document.value, self.path))


def place_of(problem: Problem) -> TextPlace:
    assert isinstance(problem.origin, TextPlace)
    return problem.origin


class TypedExpression(NamedTuple):
    """An expression that compiled, with its type and its reads of fields that may be absent."""

    program: Program
    scope: Scope
    type: CelType
    risks: Sequence[Risk]

    def guard(self, wanted: bool) -> Guard:
        return Guard(self.program.tree, self.scope, wanted)


class Expressions:
    """A checker of expressions that share a scope. It adds what it finds to `problems`.

    Each of the `variables` is checked when it is first read.
    """

    def __init__(
        self,
        checker: TypeChecker,
        scope: Scope,
        variables: Mapping[str, tuple[Document, FieldPath]],
        problems: list[Problem],
    ) -> None:
        self._checker = checker
        self._scope = scope
        self._declared = variables
        self._variables: dict[str, Binding] = {}
        self._problems = problems

    def check(
        self, place: TextPlace, visible: Sequence[str] | None = None
    ) -> TypedExpression | None:
        """`visible` are the variables that it may read, if not all."""
        try:
            program = compile_source(place.source, self._checker.environment.strict_types)
        except CompileError as error:
            self._problems.append(Problem(place, error.offset, error.message))
            return None
        names = list(self._declared) if visible is None else visible
        scope = {**self._scope, **dict(self._variables_read(program, names))}
        checked = self._checker.check(program, scope, place)
        self._problems += checked.problems
        return TypedExpression(program, scope, checked.type, checked.risks)

    def variable(self, name: str) -> Binding:
        if name not in self._variables:
            names = list(self._declared)
            typed = self.check(TextPlace(*self._declared[name]), names[: names.index(name)])
            self._variables[name] = (
                Binding(typed.type, (typed.program.tree, typed.scope), typed.risks)
                if typed
                else Binding(NEVER)
            )
        return self._variables[name]

    def _variables_read(
        self, program: Program, visible: Sequence[str]
    ) -> Iterator[tuple[str, Binding]]:
        fields = dict.fromkeys(visible, Field(NEVER))
        yield "variables", Binding(of_record(Record("variables", lambda: fields, noun="variable")))
        for root, *steps in sorted(program.references):
            if root == "variables" and steps and steps[0] in fields:
                yield f"variables.{steps[0]}", self.variable(steps[0])
