"""The operators that do not need all of their operands: `&&`, `||`, `?:`, `or` and `orValue`."""

from collections.abc import Sequence

from .access import Scope, Step
from .budget import ERROR_COST, spend
from .errors import EvalError
from .unknowns import Unknown, depends_on
from .values import MISSING, Optional, Value, kind_of


def undecided(outcomes: Sequence[Value], operator: str) -> Unknown:
    """The result where a bool was needed and none came: unknown beats an error."""
    if any(isinstance(outcome, Unknown) for outcome in outcomes):
        return depends_on(*outcomes)
    if isinstance(outcomes[0], EvalError):
        raise outcomes[0]
    raise EvalError(f"no such overload: {operator} needs a bool, not {kind_of(outcomes[0])}")


def absorbed(error: EvalError) -> EvalError:
    """An error kept as a value. Its traceback would keep every frame that it passed alive."""
    spend(ERROR_COST)
    return error.with_traceback(None)


def logic_step(operands: Sequence[Step], decisive: bool) -> Step:
    """Order does not matter: the decisive value beats an unknown, which beats an error."""
    neutral = not decisive
    symbol = "||" if decisive else "&&"
    first, second = operands[:2]

    def run_pair(scope: Scope) -> Value:
        try:
            left = first(scope)
        except EvalError as error:
            left = absorbed(error)
        if left is decisive:
            return decisive
        try:
            right = second(scope)
        except EvalError as error:
            right = absorbed(error)
        if right is decisive or (left is neutral and right is neutral):
            return right
        return undecided([each for each in (left, right) if each is not neutral], symbol)

    def run(scope: Scope) -> Value:
        others: list[Value] | None = None
        for operand in operands:
            try:
                outcome = operand(scope)
            except EvalError as error:
                outcome = absorbed(error)
            if outcome is decisive:
                return decisive
            if outcome is not neutral:
                others = others or []
                others.append(outcome)
        return neutral if others is None else undecided(others, symbol)

    return run_pair if len(operands) == 2 else run


def not_step(operand: Step) -> Step:
    def run(scope: Scope) -> Value:
        value = operand(scope)
        return not value if value is True or value is False else undecided([value], "!")

    return run


def conditional_step(condition: Step, then: Step, otherwise: Step) -> Step:
    def run(scope: Scope) -> Value:
        choice = condition(scope)
        if choice is True:
            return then(scope)
        if choice is False:
            return otherwise(scope)
        return undecided([choice], "?:")

    return run


def as_optional(value: Value, user: str) -> Optional | Unknown:
    if isinstance(value, Optional):
        return value
    if isinstance(value, Unknown):
        return depends_on(value)
    raise EvalError(f"no such overload: {user} needs an optional, not {kind_of(value)}")


def fallback_step(first: Step, fallback: Step, method: str) -> Step:
    """`first.or(fallback)` and `first.orValue(fallback)`."""
    unwraps = method == "orValue"

    def run(scope: Scope) -> Value:
        optional = first(scope)
        if not isinstance(optional, Optional):
            return as_optional(optional, method)
        if optional.value is not MISSING:
            return optional.value if unwraps else optional
        return fallback(scope) if unwraps else as_optional(fallback(scope), method)

    return run
