import sys
from collections.abc import Mapping

import pytest

import plangate_cel
from plangate_cel import CelError, CostLimitError, Environment, EvalError, Program, Unknown
from plangate_cel.second_opinion import Disagreement, SecondOpinion
from tests.support.needs import package

package("celpy")


def cross_check(source, bindings=None):
    program = plangate_cel.compile(source)
    try:
        outcome = program.evaluate(bindings)
    except EvalError as error:
        outcome = error
    opinion = SecondOpinion()
    difference = opinion.check(program, bindings or {}, outcome)
    return difference, (opinion.agreed, opinion.differed, opinion.skipped)


@pytest.mark.parametrize(
    "source",
    [
        "self.rules.all(r, !has(r.ip) || !r.ip.endsWith('/0'))",
        "self.name + ' is ' + string(size(self.rules))",
        "self.rules.map(r, has(r.ip))",
        "{'a': [1u, 2.5, null, b'x']}",
        "self.name.matches('^a') && 'api' in [self.name]",
        "timestamp('2024-01-01T00:00:00Z') + duration('1h')",
        "self.missing == 1",
        "[1, 0].map(x, 1 / x)",
        "self.name == 'api' && size(self) == 2",
    ],
)
def test_equal_results_are_counted_as_agreed(source, capsys):
    bindings = {"self": {"name": "api", "rules": [{"ip": "0.0.0.0/0"}, {}]}}

    assert cross_check(source, bindings) == (None, (1, 0, 0))
    assert capsys.readouterr().err == ""


def test_a_real_difference_is_returned():
    # cel-python's has() hides the missing `a`.
    difference, counts = cross_check("has(self.a.b)", {"self": {}})

    assert (difference, counts) == (Disagreement(ours="an error", theirs="false"), (0, 1, 0))


@pytest.mark.parametrize(("wrong", "shown"), [(3, "3"), (2.0, "2.0"), (True, "true")])
def test_a_wrong_outcome_is_caught(wrong, shown):
    assert SecondOpinion().check(plangate_cel.compile("1 + 1"), {}, wrong) == (shown, "2")


@pytest.mark.parametrize(
    "source",
    [
        "self.?a.orValue(1) == 1",
        "isIP('10.0.0.1')",
        "sets.contains([1], [1])",
        "[1].all(i, v, v > i)",
        "cel.bind(x, 1, x)",
        "[1, 2,] == [1, 2]",
        "self.later == 1",
        "size(self) == 3",
        "self.huge > 0",
        "self.many.exists(a, self.many.exists(b, a == b))",
    ],
)
def test_what_cel_python_cannot_judge_is_skipped(source):
    bindings = {"self": {"later": Unknown(), "huge": 2**70, "many": list(range(5000))}}

    assert cross_check(source, bindings) == (None, (0, 0, 1))


def test_added_macros_and_stopped_evaluations_are_skipped():
    opinion = SecondOpinion()
    environment = Environment(macros={"same": lambda call: call.arguments[0]})

    opinion.check(Program("same(1)", environment), {}, 1)
    opinion.check(Program("1", environment), {}, CostLimitError())

    assert opinion.skipped == 2


def test_only_the_referenced_part_of_a_lazy_binding_is_read():
    read = set()

    class Lazy(Mapping):
        def __getitem__(self, key):
            read.add(key)
            return {"limit": 16, "other": Unknown()}[key]

        def __iter__(self):
            return iter(("limit", "other"))

        def __len__(self):
            return 2

    assert cross_check("variables.limit > 8", {"variables": Lazy()}) == (None, (1, 0, 0))
    assert read == {"limit"}


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "celpy", None)

    with pytest.raises(CelError, match=r"pip install 'plangate\[cel-python\]'"):
        SecondOpinion()
