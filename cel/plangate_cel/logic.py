"""The operators that do not need all of their operands: `&&`, `||`, `?:`, `or` and `orValue`."""

from collections.abc import Sequence

from .access import Scope, Step
from .errors import EvalError
from .unknowns import Unknown, depends_on
from .values import Optional, Value, kind_of


def undecided(outcomes: Sequence[Value], operator: str) -> Unknown:
    """The result where a bool was needed and none came: unknown beats an error."""
    if any(isinstance(outcome, Unknown) for outcome in outcomes):
        return depends_on(*outcomes)
    if isinstance(outcomes[0], EvalError):
        raise outcomes[0]
    raise EvalError(f"no such overload: {operator} needs a bool, not {kind_of(outcomes[0])}")


def logic_step(operands: Sequence[Step], decisive: bool) -> Step:
    """Order does not matter: the decisive value beats an unknown, which beats an error."""
    neutral = not decisive

    def run(scope: Scope) -> Value:
        others: list[Value] | None = None
        for operand in operands:
            try:
                outcome = operand(scope)
            except EvalError as error:
                outcome = error
            if outcome is decisive:
                return decisive
            if outcome is not neutral:
                others = others or []
                others.append(outcome)
        return neutral if others is None else undecided(others, "||" if decisive else "&&")

    return run


def not_step(operand: Step) -> Step:
    def run(scope: Scope) -> Value:
        value = operand(scope)
        return not value if type(value) is bool else undecided([value], "!")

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
        optional = as_optional(first(scope), method)
        if isinstance(optional, Unknown):
            return optional
        if optional.present:
            return optional.value if unwraps else optional
        return fallback(scope) if unwraps else as_optional(fallback(scope), method)

    return run
