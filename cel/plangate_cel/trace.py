"""A second, slow evaluation that records which sub-expressions decided the result."""

from collections.abc import Sequence

from .access import Scope, Step
from .budget import spend
from .compiler import Compiler
from .errors import EvalError
from .logic import logic_step
from .loops import LoopSteps, quantifier_step
from .tree import Logic, Loop, Node
from .unknowns import Unknown
from .values import Value

_OPEN_TRACES = "@trace"
_RECORD_COST = 5


class Trace:
    """One evaluation of one node. `value` is the `EvalError` when it failed.

    `children` are in the order of evaluation; for a macro that is its range, then each round.
    """

    __slots__ = ("children", "node", "value")

    def __init__(self, node: Node) -> None:
        self.node = node
        self.value: Value = None
        self.children: list[Trace] = []

    @property
    def decisive_value(self) -> bool | None:
        """The value of which one is enough here: False for `&&` and `all`, True for their duals."""
        if isinstance(self.node, Logic):
            return self.node.decisive
        if isinstance(self.node, Loop) and self.node.macro in ("all", "exists"):
            return self.node.macro == "exists"
        return None

    def deciding(self) -> list["Trace"]:
        """The children that explain this value."""
        if isinstance(self.value, EvalError):
            return [c for c in self.children if isinstance(c.value, EvalError)] or self.children
        if isinstance(self.value, Unknown):
            return [c for c in self.children if isinstance(c.value, Unknown)] or self.children
        if self.decisive_value is not None and self.value is self.decisive_value:
            return [child for child in self.children if child.value is self.value]
        return self.children


class TracingCompiler(Compiler):
    """Runs every operand and round, so that all the causes of a result show, not the first."""

    short_cuts = False

    def compile_root(self, tree: Node) -> Step:
        step = self.compile(tree)

        def run(scope: Scope) -> Trace:
            holder = Trace(tree)
            _attempt(step, {**scope, _OPEN_TRACES: [holder]})
            return holder.children[0]

        return run

    def compile(self, node: Node) -> Step:
        step = super().compile(node)

        def recorded(scope: Scope) -> Value:
            spend(_RECORD_COST)
            trace = Trace(node)
            open_traces = scope[_OPEN_TRACES]
            open_traces[-1].children.append(trace)
            open_traces.append(trace)
            trace.value = _attempt(step, scope)
            open_traces.pop()
            return _replay(trace.value)

        return recorded

    def logic(self, operands: Sequence[Step], decisive: bool) -> Step:
        def run(scope: Scope) -> Value:
            outcomes = [_attempt(operand, scope) for operand in operands]
            return logic_step([_replaying(each) for each in outcomes], decisive)(scope)

        return run

    def quantifier(self, loop: LoopSteps, predicate: Step) -> Step:
        decisive = loop.macro == "exists"

        def run(scope: Scope) -> Value:
            decided = False

            def never_decisive(scope: Scope) -> Value:
                nonlocal decided
                outcome = predicate(scope)
                decided = decided or outcome is decisive
                return not decisive if outcome is decisive else outcome

            outcome = _attempt(quantifier_step(loop, never_decisive), scope)
            return decisive if decided else _replay(outcome)

        return run


def _attempt(step: Step, scope: Scope) -> Value:
    try:
        return step(scope)
    except EvalError as error:
        return error


def _replay(outcome: Value) -> Value:
    if isinstance(outcome, EvalError):
        raise outcome
    return outcome


def _replaying(outcome: Value) -> Step:
    return lambda scope: _replay(outcome)
