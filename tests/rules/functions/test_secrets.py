import pytest

from plangate_cel import CompileError
from tests.support.stacks import UNKNOWN, encrypted, secret

INPUTS = {
    "plain": "same",
    "marked": secret("same"),
    "locked": encrypted(),
    "masked": "[secret]",
    "later": UNKNOWN,
    "pending": secret(UNKNOWN),
    "whole": secret({"list": [{"pin": 1}]}),
    "env": {"a": 1, "b": secret(1)},
    "inputs": {"token": secret("x")},
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("isSecret(self.plain)", False),
        ("isSecret(self.?gone)", False),
        ("isSecret(self.env)", False),
        *((f"isSecret(self.{name})", True) for name in ("marked", "locked", "masked", "pending")),
        ("isSecret(self.whole.list[0].pin)", True),
        ("isSecret(self.?locked.?inner.?most)", True),
        ("isSecret(self.later)", "unknown"),
        ("isSecret(self.later.inner)", "unknown"),
        ("isSecret(self.env[self.later])", "unknown"),
        ("self.env.filter(name, isSecret(self.env[name]))", ["b"]),
        ("self.whole.list.all(resource, isSecret(resource.pin))", True),
        ("cel.bind(env, self.?env, isSecret(env.b))", True),
        ("cel.bind(env, self.?gone, isSecret(env.b))", False),
        ("isSecret(self.inputs.token)", True),
        ("isSecret(resource.inputs.marked)", True),
        ("stack.ofType('t').all(other, isSecret(other.inputs.?marked))", True),
        ("isSecret(oldSelf.value().plain)", True),
        ("isSecret(oldSelf.?marked)", False),
    ],
)
def test_a_mark_is_found_by_place(evaluate, source, expected):
    old = {"plain": secret("same"), "marked": "same"}

    assert evaluate(source, INPUTS, old) == expected


@pytest.mark.parametrize(
    "source",
    [
        "isSecret(self.marked + '!')",
        "isSecret({'copy': self.marked}.copy)",
        "self.env.exists(name, value, isSecret(value))",
        "stack.ofType('t').all(other, cel.bind(x, other.inputs.env.b, isSecret(x)))",
    ],
)
def test_a_value_with_no_place_is_never_called_plain(evaluate, source):
    assert evaluate(source, INPUTS) == "unknown"


def test_two_arguments_are_refused(evaluate):
    with pytest.raises(CompileError, match=r"write isSecret\(self.field\)"):
        evaluate("isSecret(self, 'plain')")
