"""Corners where Python's own functions differ from Go's, beyond the shared corpora."""

from datetime import UTC, datetime, timedelta

import pytest

import plangate_cel
from plangate_cel import Environment, EvalError, Overload, Program
from plangate_cel.library import regex

ERROR = EvalError

IN_BOTH_PROFILES = {
    "int('+007')": 7,
    "int('\u0661')": ERROR,
    "uint('+1')": ERROR,
    "double('0x1.8p1')": 3.0,
    "double('0x1.8')": ERROR,
    "double('1e999')": ERROR,
    "double(' 1')": ERROR,
    "string(123456.0) + ' ' + string(1234567.0)": "123456 1.234567e+06",
    "string(-0.0) + ' ' + string(0.0001) + ' ' + string(1.0 / 0.0)": "-0 0.0001 +Inf",
    r"'\x1fa\u3000'.trim()": "\x1fa",
    "'abc'.substring(0, 0)": "",
    "''.split('')": [],
    "'aéb'.findAll('a*')": ["a", "", ""],
    r"'a\n'.matches('^a$')": False,
    r"'a'.matches(r'\C')": ERROR,
    r"r'\C'.matches(r'\\C') && r'\C'.matches(r'\Q\C\E')": True,
    "string(ip('1:0:0:2:0:0:0:3')) + ' ' + string(ip('1:0:2:3:4:5:6:7'))": (
        "1:0:0:2::3 1:0:2:3:4:5:6:7"
    ),
    "isIP('1:2:3:4:5:6:1.2.3.4')": True,
    "isIP('1:2:3:4:5:6::1.2.3.4') || isIP('1::2::3') || isIP(':::') || isIP('::+1')": False,
    "cidr('10.0.0.0/8').containsIP('nonsense')": ERROR,
    "[dyn(1), dyn(1.0), dyn(true), dyn(1u)].distinct()": [1, True],
    "[{'a': 1, 'b': 2}, {'b': 2, 'a': 1}].distinct().size()": 1,
    "[9007199254740992, 9007199254740993].distinct().size()": 2,
    "[dyn(1), dyn(2.0)].sort()": ERROR,
    "[dyn(1), dyn(2.0)].sum()": ERROR,
    "[dyn(1), dyn(true)].indexOf(dyn(true))": 1,
    "[].sum()": 0,
    "[0.5].filter(x, false).sum() + 0.5": 0.5,
    "[duration('1s')].filter(x, false).sum() < duration('1h')": True,
    "[duration('1s')].filter(x, false).sum() == duration('0s')": True,
    "optional.ofNonZeroValue(timestamp('0001-01-01T00:00:00Z')).hasValue()": False,
    "string(timestamp('2024-01-01T1:00:00,25Z'))": "2024-01-01T01:00:00.25Z",
    "timestamp('2024-01-01t00:00:00z')": ERROR,
    "timestamp('2023-02-29T00:00:00Z')": ERROR,
    "timestamp('9999-12-31T23:00:00Z').getFullYear('Asia/Tokyo')": 10000,
    "timestamp('0001-01-01T00:00:00Z').getFullYear('-01:00')": 0,
    "timestamp('2024-07-01T00:00:00Z').getHours('Europe/Paris')": 2,
    "timestamp(0).getHours('Europe')": ERROR,
    "string(duration('1.3333333333333333333333m'))": "80s",
    "duration('-90m').getHours()": -1,
    "duration('1')": ERROR,
    "isURL('http://[1.2.3.4]/') || isURL('http://%41/') || isURL('http://a b@c/')": False,
    "url('http://[fe80::1%25en0]:80').getHostname()": "fe80::1%en0",
    "url('/a%2fb').getEscapedPath() + url('/a b!%2f').getEscapedPath()": "/a%2fb/a%20b%21/",
    "url('/?a=%zz&b=+').getQuery()": {"b": [" "]},
    "quantity('9Ei') == quantity('9223372036854775807')": True,
    "quantity('1e2000000000').isGreaterThan(quantity('1e1999999999'))": True,
    "quantity('9E').add(quantity('9E')).sub(quantity('9E')).isInteger()": True,
    "quantity('9E').add(1).add(quantity('9E')).sub(quantity('9E')).isInteger()": False,
    "isSemver('18446744073709551616.0.0') || isSemver('1.2.3+a+b')": False,
    "format.qualifiedName().validate('/a').value()": ["prefix part must be non-empty"],
    "format.dns1123LabelPrefix().validate('é-').hasValue()": True,
    "format.datetime().validate('2024-01-01T24:00:00Z').value()": ["invalid datetime"],
}

# The default profile's result, then the API server's.
BY_PROFILE = {
    "'%.2f'.format([1234.567])": ("1234.57", "1,234.57"),
    "'%f'.format([1])": ("1.000000", ERROR),
    "'%e'.format([double('NaN')])": ("NaN", "   NaN"),
    "'%s'.format([['a']]) + '%s'.format([1e6])": ("[a]1000000", '["a"]1e+06'),
    "duration('1.5s').getMilliseconds()": (500, 1500),
    "'abc'.indexOf('a', 4)": (ERROR, -1),
    "string(cidr('::ffff:a00:0/104'))": ("10.0.0.0/8", ERROR),
    "0.0 / 0.0 < 1.0": (False, ERROR),
}

IN_THE_DEFAULT_PROFILE = {
    "math.round(0.49999999999999994)": 0.0,
    "math.ceil(-0.5)": -0.0,
    "math.isNaN(math.sqrt(-1))": True,
    "math.bitShiftLeft(1, 9223372036854775807)": 0,
    "base64.decode('YQ=')": ERROR,
    "base64.decode('Y Q==')": ERROR,
    r"base64.decode('YW\nJj')": b"abc",
}

CASES = [
    *((source, "default", result) for source, result in IN_THE_DEFAULT_PROFILE.items()),
    *(
        (source, profile, result)
        for source, results in (
            {source: (result, result) for source, result in IN_BOTH_PROFILES.items()} | BY_PROFILE
        ).items()
        for profile, result in zip(("default", "kubernetes"), results, strict=True)
    ),
]


@pytest.mark.parametrize(("source", "profile", "expected"), CASES)
def test_a_corner_case_follows_go(source, profile, expected):
    program = plangate_cel.compile(source, profile=profile)

    if expected is ERROR:
        with pytest.raises(EvalError):
            program.evaluate()
    else:
        assert repr(program.evaluate()) == repr(expected)


def test_pythons_times_are_cel_times():
    program = plangate_cel.compile("string(at + [span, span].sum())")

    bindings = {"at": datetime(2024, 1, 1, tzinfo=UTC), "span": timedelta(hours=1)}

    assert program.evaluate(bindings) == "2024-01-01T02:00:00Z"


def test_mixed_arithmetic_covers_sums():
    assert Program("[1, 0.5].sum() * 2", Environment(mixed_arithmetic=True)).evaluate() == 3.0


def test_an_added_overload_joins_those_of_a_library():
    environment = Environment(functions=[Overload("isIP(null) -> bool", lambda _: False)])

    assert Program("[isIP(null), isIP('::')]", environment).evaluate() == [False, True]


def test_other_packages_get_compiled_patterns():
    assert regex.compiled(r"^\pL+$").search("été")
    assert regex.compiled(r"^\pL+$").search("a1") is None
    with pytest.raises(EvalError, match="error parsing regexp"):
        regex.compiled("a(?=b)")
