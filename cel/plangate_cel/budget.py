"""The meter that stops an evaluation which does too much work.

One unit is about one node of the expression, one element visited, or ten characters.
"""

import threading

DEFAULT_COST_LIMIT = 10_000_000
CHARACTERS_PER_UNIT = 10
ERROR_COST = 20


class BudgetExhausted(Exception):
    """Not an `EvalError`, so that `||`, `&&` and the macros cannot absorb it."""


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
