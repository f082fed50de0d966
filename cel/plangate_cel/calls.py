"""Call sites, with short cuts for the shapes that rules use most."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from .access import Scope, Step
from .functions import Function
from .values import Value

Test: TypeAlias = Callable[[Value, Value], Value]

# `in` on a longer list goes through the metered search.
_SHORT_LIST = 16
_SHORT_TEXT = 200
_TEXT_TESTS = (str.startswith, str.endswith, str.__contains__)


def call_step(function: Function, arguments: Sequence[Step]) -> Step:
    known, call = function.resolved.get, function.call
    if len(arguments) == 1:
        (only,) = arguments

        def unary(scope: Scope) -> Value:
            value = only(scope)
            return known((type(value),), call)(value)

        return unary
    if len(arguments) == 2:
        first, second = arguments

        def binary(scope: Scope) -> Value:
            left, right = first(scope), second(scope)
            return known((type(left), type(right)), call)(left, right)

        return binary
    if len(arguments) == 3:
        first, second, third = arguments

        def ternary(scope: Scope) -> Value:
            a, b, c = first(scope), second(scope), third(scope)
            return known((type(a), type(b), type(c)), call)(a, b, c)

        return ternary

    def run(scope: Scope) -> Value:
        values = [argument(scope) for argument in arguments]
        return known(tuple(map(type, values)), call)(*values)

    return run


def constant_call_step(function: Function, operand: Step, constant: Value) -> Step:
    """A call of two arguments, of which the second is a literal."""
    known, call, cls = function.resolved.get, function.call, type(constant)

    def run(scope: Scope) -> Value:
        value = operand(scope)
        return known((type(value), cls), call)(value, constant)

    # On short text these take next to no time, so they need no metering.
    test = function.overloads[-1].run
    if test not in _TEXT_TESTS or cls is not str or len(constant) > _SHORT_TEXT:
        return run

    def run_on_text(scope: Scope) -> Value:
        value = operand(scope)
        is_short = type(value) is str and len(value) < _SHORT_TEXT
        return test(value, constant) if is_short else call(value, constant)

    return run_on_text


def equality_step(left: Step, right: Step, negated: bool, equals: Test) -> Step:
    def run(scope: Scope) -> Value:
        same = equals(left(scope), right(scope))
        return same is not negated if type(same) is bool else same

    return run


def constant_equality_step(operand: Step, constant: Value, negated: bool, equals: Test) -> Step:
    """`operand == constant`, for a scalar constant."""
    cls = type(constant)

    def run(scope: Scope) -> Value:
        value = operand(scope)
        same = value == constant if type(value) is cls else equals(value, constant)
        return same is not negated if type(same) is bool else same

    return run


def constant_membership_step(member: Step, texts: list[str], contains: Test) -> Step:
    choices = frozenset(texts)

    def run(scope: Scope) -> Value:
        wanted = member(scope)
        is_short = type(wanted) is str and len(wanted) < _SHORT_TEXT
        return wanted in choices if is_short else contains(texts, wanted)

    return run


def membership_step(member: Step, container: Step, contains: Test) -> Step:
    def run(scope: Scope) -> Value:
        wanted, members = member(scope), container(scope)
        is_short = type(wanted) is str and len(wanted) < _SHORT_TEXT
        if is_short and type(members) is list and len(members) < _SHORT_LIST:
            for each in members:
                if type(each) is not str:
                    break
            else:
                return wanted in members
        return contains(members, wanted)

    return run
