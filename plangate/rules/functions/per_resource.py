"""What look-ups share: an expression that runs once for each resource of some types."""

from collections.abc import Iterator
from contextlib import contextmanager

from plangate.rules.stack.resource_value import ResourceValue
from plangate.rules.stack.stack_value import StackValue, Types
from plangate_cel import CompileError, Environment, EvalError
from plangate_cel.budget import BudgetExhausted, meter
from plangate_cel.compiler import Compiler
from plangate_cel.macros import MacroError
from plangate_cel.tree import Name, Node, walk
from plangate_cel.values import Value


class PerResource:
    """An expression that reads one resource and `stack` alone, so that its value can be kept."""

    def __init__(self, environment: Environment, variable: str, node: Node) -> None:
        self._variable = variable
        self.strict_types = environment.strict_types
        self._limit = environment.cost_limit
        try:
            self._run = Compiler(environment, "", (variable, "stack"), True).compile(node)
        except CompileError as error:
            at_fault = (each for each in walk(node) if each.start == error.offset)
            is_name = any(isinstance(each, Name) for each in at_fault)
            hint = f" (an index reads only '{variable}')" if is_name else ""
            raise MacroError(error.message + hint) from None

    def __call__(self, resource: ResourceValue, stack: StackValue) -> Value:
        """With a budget of its own. Raises `EvalError`."""
        budget = meter.budget
        outer, budget.left = budget.left, self._limit
        try:
            return self._run({self._variable: resource, "stack": stack})
        except BudgetExhausted:
            raise EvalError("its key exceeds the cost limit") from None
        finally:
            budget.left = outer


@contextmanager
def unmetered() -> Iterator[None]:
    """For building an index, which the first resource to ask must not pay for alone."""
    budget = meter.budget
    outer, budget.left = budget.left, float("inf")
    try:
        yield
    finally:
        budget.left = outer


def types_in(types: Value) -> Types:
    if type(types) is str:
        return (types,)
    if not isinstance(types, list) or not {str}.issuperset(map(type, types)):
        raise EvalError("types must be known text: tokens, globs or aliases")
    return tuple(types)
