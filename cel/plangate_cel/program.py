"""A compiled expression."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from .access import Step
from .budget import BudgetExhausted, meter
from .compiler import Compiler
from .environment import Environment
from .errors import CompileError, CostLimitError, EvalError
from .parser import parse
from .unknowns import SCALARS, depends_on, unknowns_in, with_paths
from .values import UntypedZero, Value, kind_of

if TYPE_CHECKING:
    from .trace import Trace

Bindings = Mapping[str, Value]


class Program:
    """Compile once, then evaluate any number of times, from any thread.

    With `variables`, any other name is a compile error; without, names are looked up in the
    bindings. With `check=False`, an unknown function or variable fails only when it is reached.
    """

    def __init__(
        self,
        source: str,
        environment: Environment,
        variables: Collection[str] | None = None,
        check: bool = True,
    ) -> None:
        self.source = source
        self.environment = environment
        self.variables = variables
        compiler = Compiler(environment, source, variables, check)
        try:
            self.tree = parse(source, environment.macros)
            self._run = compiler.compile(self.tree)
        except RecursionError:
            raise CompileError("the expression is nested too deeply", source) from None
        #: Each variable that the expression reads, with the fields written straight after it.
        self.references = frozenset(compiler.references)
        self._rival_names = frozenset(compiler.rival_names)
        self._has_locals = compiler.has_locals
        self._traced: Step | None = None

    def evaluate(self, bindings: Bindings | None = None) -> Value:
        """The value, or an `Unknown` when any part of it depends on one. Raises `EvalError`."""
        bindings = bindings if bindings is not None else {}
        run = self._run
        if self._rival_names and not self._rival_names.isdisjoint(bindings):
            run = Compiler(self.environment, self.source, bindings, False).compile(self.tree)
        result = self._metered(run, bindings)
        if result is True or result is False or type(result) in SCALARS:
            return result
        return self._metered(lambda _: _settled(result, bindings), bindings)

    def evaluate_partial(self, bindings: Bindings) -> Value:
        """Like `evaluate`, but a list, map or optional is returned with its unknowns in place.

        For programs compiled with `variables`.
        """
        return self._metered(self._run, bindings)

    def trace(self, bindings: Bindings) -> "Trace":
        """Evaluate slowly, without short-circuits, keeping the value of every sub-expression."""
        from .trace import TracingCompiler

        if self._traced is None or self.variables is None:
            declared = bindings if self.variables is None else self.variables
            compiler = TracingCompiler(self.environment, self.source, declared, False)
            self._traced = compiler.compile_root(self.tree)
        trace: Trace = self._metered(self._traced, bindings)
        return trace

    def _metered(self, run: Step, bindings: Bindings) -> Value:
        scope = bindings if type(bindings) is dict and not self._has_locals else dict(bindings)
        # A lazy binding may evaluate another program in the middle of this one.
        budget = meter.budget
        outer = budget.left
        budget.left = self.environment.cost_limit
        try:
            return run(scope)
        except BudgetExhausted:
            limit = self.environment.cost_limit
            raise CostLimitError(f"the expression exceeds the cost limit of {limit:,}") from None
        except RecursionError:
            raise EvalError("the data is nested too deeply") from None
        except OverflowError:
            raise EvalError("the data holds an integer beyond 64 bits") from None
        finally:
            budget.left = outer


def _settled(result: Value, bindings: Bindings) -> Value:
    kind_of(result)  # refuses a Python object that is no CEL value
    if type(result) is UntypedZero:
        return 0
    unknowns = unknowns_in(result)
    return with_paths(depends_on(*unknowns), bindings) if unknowns else result
