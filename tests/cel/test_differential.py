"""Generated expressions give the same result here as on the official C++ engine.

Other seeds can meet a fault of cel-expr-python 0.1: it misreads a variable that is bound after a
macro has stopped early, so `[1, 2].all(x, d.no) ? 0 : cel.bind(y, d.five, y + y)` gives 4.
"""

import random
from importlib import import_module

import pytest

import plangate_cel
from plangate_cel import EvalError
from tests.cel.expressions import CORE, data, expression
from tests.support.needs import package

package("cel_expr_python")

cel = import_module("cel_expr_python.cel")

ERROR = "an error"
KINDS = ("bool", "bool", "bool", "int", "double", "text", "list", "map")


def comparable(value):
    return repr(sorted(value.items()) if isinstance(value, dict) else value)


def ours(source, bindings):
    try:
        return comparable(plangate_cel.compile(source).evaluate(bindings))
    except EvalError:
        return ERROR


def theirs(environment, source, bindings):
    result = environment.compile(source, disable_check=True).eval(data=bindings)
    return ERROR if result.type() == cel.Type.ERROR else comparable(result.plain_value())


@pytest.mark.parametrize("seed", range(4))
def test_generated_expressions_agree_with_the_official_engine(seed):
    extensions = [
        getattr(import_module(f"cel_expr_python.ext.ext_{name.lower()}"), f"Ext{name}")()
        for name in ("Bindings", "Math", "Optional", "Strings")
    ]
    environment = cel.NewEnv(variables={"d": cel.Type.DYN}, extensions=extensions)
    rng = random.Random(seed)
    values = 0
    for _ in range(750):
        source = expression(rng, CORE, rng.choice(KINDS), rng.randint(1, 4))
        bindings = {"d": data(rng)}

        result = ours(source, bindings)

        assert result == theirs(environment, source, bindings), (source, bindings)
        values += result != ERROR
    assert 400 < values < 750
