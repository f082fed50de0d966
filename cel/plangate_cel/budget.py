"""The meter that stops an evaluation which does too much work.

One unit is about one node of the expression, one element visited, or ten characters.
"""

import threading

DEFAULT_COST_LIMIT = 10_000_000
CHARACTERS_PER_UNIT = 10


class BudgetExhausted(Exception):
    """Not an `EvalError`, so that `||`, `&&` and the macros cannot absorb it."""


class _Meter(threading.local):
    # Helpers such as `equals` are also called outside any evaluation, where nothing is metered.
    left: float = float("inf")


meter = _Meter()


def spend(units: int) -> None:
    """Charge the running evaluation. Call it before work that can outgrow its inputs."""
    meter.left = left = meter.left - units
    if left < 0:
        raise BudgetExhausted


def spend_on_text(length: int) -> None:
    spend(length // CHARACTERS_PER_UNIT)
