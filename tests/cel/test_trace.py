import random

import pytest

import plangate_cel
from plangate_cel import EvalError, Unknown
from plangate_cel.tree import Select
from tests.cel.expressions import EVERYTHING, data, expression


def deciding_reads(source, **bindings):
    """The outermost field reads that explain the result, with their values."""

    def reads(trace):
        if isinstance(trace.node, Select):
            return [(source[trace.node.start : trace.node.end], trace.value)]
        return [read for child in trace.deciding() for read in reads(child)]

    return reads(plangate_cel.compile(source).trace(bindings))


def test_every_failing_member_shows_and_no_passing_one():
    rules = [{"ip": "0.0.0.0/0"}, {"ip": "10.0.0.0/8"}, {"ip": "::/0"}]

    reads = deciding_reads("rules.all(r, !r.ip.endsWith('/0'))", rules=rules)

    assert reads == [("r.ip", "0.0.0.0/0"), ("r.ip", "::/0")]


def test_every_false_operand_shows():
    reads = deciding_reads("x.a > 1 && x.b > 1 && x.c in ['z']", x={"a": 0, "b": 2, "c": "y"})

    assert reads == [("x.a", 0), ("x.c", "y")]


def test_an_unknown_result_leads_to_the_unknown():
    later = Unknown()

    assert deciding_reads("x.a > 1 && x.b > 1", x={"a": 2, "b": later}) == [("x.b", later)]


def test_an_error_is_the_value_of_the_node_that_failed():
    ((text, error),) = deciding_reads("x.a > 1 && x.b > 1", x={"a": 2})

    assert (text, str(error)) == ("x.b", "no such key: b")


def test_a_trace_ends_in_the_same_result_as_an_evaluation():
    rng = random.Random(0)
    for _ in range(1000):
        program = plangate_cel.compile(expression(rng, EVERYTHING, "bool", 3))
        bindings = {"d": data(rng)}

        traced = program.trace(bindings).value

        if isinstance(traced, EvalError):
            with pytest.raises(EvalError):
                program.evaluate(bindings)
        else:
            assert program.evaluate(bindings) is traced, program.source
