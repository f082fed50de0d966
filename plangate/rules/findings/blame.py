"""Which fields made an expression false, found in a second, tracing evaluation."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from plangate.model.inputs import Inputs
from plangate.model.paths import FieldPath
from plangate.rules.expressions.bindings import Bindings
from plangate_cel import EvalError, Optional, Program
from plangate_cel.trace import Trace
from plangate_cel.tree import Conditional, Has, Index, Logic, Loop, Select, dotted_name


def blame(program: Program, scope: Bindings, inputs: Inputs) -> list[FieldPath]:
    """The paths in `inputs` that decided the result, the most telling first."""
    try:
        paths = _Blamer(scope, inputs.places).paths(program.trace(scope))
        return [path for path in dict.fromkeys(paths) if path]
    except EvalError:
        # Tracing costs more than evaluating, and may pass the limit.
        return []


class _Blamer:
    def __init__(self, scope: Bindings, places: Mapping[int, FieldPath]) -> None:
        self.scope = scope
        self.places = places
        self.followed: set[str] = set()

    def paths(self, trace: Trace) -> Iterator[FieldPath]:
        if (path := self.field_read(trace)) is not None:
            yield path
        elif (name := dotted_name(trace.node)) and name[0] == "variables" and len(name) == 2:
            yield from self.follow(name[1])
        else:
            for child in _most_telling_first(trace):
                yield from self.paths(child)

    def follow(self, name: str) -> Iterator[FieldPath]:
        variables = self.scope.get("variables")
        if variables is not None and name in variables.expressions and name not in self.followed:
            self.followed.add(name)
            yield from self.paths(variables.expressions[name].program.trace(self.scope))

    def field_read(self, trace: Trace) -> FieldPath | None:
        """The field that this node reads, whether or not it is there."""
        key = _key(trace)
        if isinstance(key, str | int) and trace.children:
            operand = trace.children[0]
            container = _unwrapped(operand.value)
            if id(container) in self.places:
                return (*self.places[id(container)], key)
            is_absent = isinstance(container, Optional | EvalError)
            if is_absent and (path := self.field_read(operand)) is not None:
                return (*path, key)
        is_choice = isinstance(trace.node, Conditional)
        return None if is_choice else self.places.get(id(_unwrapped(trace.value)))


def _key(trace: Trace) -> Any:
    match trace.node:
        case Select(field=field) | Has(select=Select(field=field)):
            return field
        case Index() if len(trace.children) == 2:
            return trace.children[1].value
    return None


def _unwrapped(value: Any) -> Any:
    return value.value if isinstance(value, Optional) and value.present else value


def _most_telling_first(trace: Trace) -> Iterable[Trace]:
    children = trace.deciding()
    is_decided = trace.decisive_value is not None and trace.value is trace.decisive_value
    if isinstance(trace.node, Conditional) or (isinstance(trace.node, Logic) and not is_decided):
        # In `!applies || holds` and `applies ? holds : true`, the requirement comes last.
        return reversed(children)
    if isinstance(trace.node, Loop) and trace.node.macro == "filter":
        return [each for each in children[1:] if each.value is True] or children[:1]
    return children
