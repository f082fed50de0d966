"""The meter that stops an evaluation which does too much work.

One unit is about one node of the expression, one element visited, or ten characters.
"""

import threading

from .errors import CostLimitError

DEFAULT_COST_LIMIT = 10_000_000
CHARACTERS_PER_UNIT = 10
ERROR_COST = 20
_SHRINK_FACTOR = 30
_LEAST_LIMIT = 10_000


class BudgetExhausted(Exception):
    """Not an `EvalError`, so that `||`, `&&` and the macros cannot absorb it."""


class Limit:
    """One expression's cost limit. If it `shrinks`, each overrun lowers it until `restore_limits`.

    A runaway expression then takes its seconds once, not again for each of many inputs.
    """

    __slots__ = ("full", "shrinks", "units")

    def __init__(self, units: int, shrinks: bool) -> None:
        self.units = self.full = units
        self.shrinks = shrinks

    def overrun(self) -> CostLimitError:
        message = f"the expression exceeds the cost limit of {self.full:,}"
        if not self.shrinks:
            return CostLimitError(message)
        self.units = max(self.units // _SHRINK_FACTOR, min(self.units, _LEAST_LIMIT))
        _shrunk.add(self)
        return CostLimitError(f"{message}, which is lower once it has been passed")


_shrunk: set[Limit] = set()


def restore_limits() -> None:
    while _shrunk:
        limit = _shrunk.pop()
        limit.units = limit.full


class _Budget:
    __slots__ = ("left",)
    left: float


class _Meter(threading.local):
    """One budget a thread, in an object of its own because thread-local attributes are slow."""

    def __init__(self) -> None:
        self.budget = _Budget()
        # Helpers such as `equals` are also called outside any evaluation, where nothing is metered.
        self.budget.left = float("inf")


meter = _Meter()


def spend(units: int) -> None:
    """Charge the running evaluation. Call it before work that can outgrow its inputs."""
    budget = meter.budget
    budget.left = left = budget.left - units
    if left < 0:
        raise BudgetExhausted


def spend_on_text(length: int) -> None:
    spend(length // CHARACTERS_PER_UNIT)
