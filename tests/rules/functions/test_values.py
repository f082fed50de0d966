import pytest

from tests.support.stacks import UNKNOWN, encrypted, secret

INPUTS = {
    "empty": "",
    "none": [],
    "nothing": None,
    "off": False,
    "zero": 0,
    "object": {},
    "later": UNKNOWN,
    "locked": encrypted(),
    "blank": secret(""),
    "mixed": ["a", UNKNOWN],
    "text": "a",
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        *(
            (f"isSet(self.?{name})", False)
            for name in ("empty", "none", "nothing", "gone", "blank")
        ),
        *((f"isSet(self.?{name})", True) for name in ("off", "zero", "object", "later", "locked")),
        ("isSet(self.later)", True),
        ("isSet(null)", False),
        ("isSet(self.?gone.?inner)", False),
        ("isSet(self.?later.?inner)", "unknown"),
        ("isSet(self.mixed.filter(x, x == 'a'))", True),
        ("isSet(self.mixed.filter(x, x == 'b'))", "unknown"),
        ("firstSet(self.?empty, self.?text).value()", "a"),
        ("firstSet(self.?text, self.?later.?inner).value()", "a"),
        ("firstSet(self.?later.?inner, self.?text)", "unknown"),
        ("firstSet(self.?gone, self.?later.?inner)", "unknown"),
        ("firstSet(self.?gone, self.?empty).hasValue()", False),
        ("isKnown(self.?gone)", True),
        ("isKnown(self.blank)", True),
        ("isKnown(self.?locked)", False),
        ("isKnown({'a': [self.later]})", False),
        ("isKnown(self.later.inner)", False),
        ("merge({'a': {'x': 1}, 'b': null}, {'a': {'y': 2}})", {"a": {"y": 2}, "b": None}),
        ("merge({'a': 1}, {'a': null, 'b': null})", {}),
        ("merge({'a': self.later}, {'b': 1}).b", 1),
        ("merge(self.later, {'b': 1})", "unknown"),
        *((f"isDuration('{text}')", True) for text in ("1h30m", "1.5h", "10µs", "0", "-1s")),
        *((f"isDuration('{text}')", False) for text in ("", "1d", "60", "h", "1 h", "9999999h")),
    ],
)
def test_a_function_gives_its_result(evaluate, source, expected):
    assert evaluate(source, INPUTS) == expected


def test_merge_leaves_the_inputs_alone(evaluate):
    source = "[merge(self.tags, {'a': null, 'b': 2}), self.tags]"

    assert evaluate(source, {"tags": {"a": 1}}) == [{"b": 2}, {"a": 1}]
