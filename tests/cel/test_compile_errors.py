import pytest

import plangate_cel
from plangate_cel import CompileError, EvalError


def refusal(source, **options):
    with pytest.raises(CompileError) as caught:
        plangate_cel.compile(source, **options)
    return caught.value


def test_an_error_shows_its_line_its_column_and_a_caret():
    assert str(refusal("self.ok &&\n  self.name.startswith('a')")) == (
        "2:13: unknown function 'startswith'; did you mean 'startsWith'?\n"
        "  |   self.name.startswith('a')\n"
        "  |             ^"
    )


@pytest.mark.parametrize(
    ("source", "column", "message"),
    [
        ("a = 1", 3, "unexpected character '='; compare with '=='"),
        ("1 +", 4, "expected a value, found the end of the expression"),
        ("[1 2]", 4, "expected ',' or ']', found '2'"),
        ("a inx", 3, "expected an operator or the end of the expression, found 'inx'"),
        ("'abc", 1, "this string is never closed"),
        (r"'a\q'", 3, r"invalid escape \q"),
        ("9223372036854775808", 1, "number out of range"),
        ("if", 1, "'if' is a reserved word"),
        ("has(a)", 1, "has() takes one field selection, as in has(self.name)"),
        ("a.filter(x)", 3, "write filter(variable, condition)"),
        ("a.exist(x, x)", 3, "unknown function 'exist'; did you mean 'exists'?"),
        ("isCidr('a')", 1, "unknown function 'isCidr'; did you mean 'isCIDR'?"),
        ("math.flor(1.5)", 6, "unknown function 'math.flor'; did you mean 'math.floor'?"),
        ("trim('a')", 1, "'trim' is called as x.trim()"),
        ("'a'.trim(1)", 5, "wrong number of arguments for 'trim'; it takes <string>.trim()"),
    ],
)
def test_an_error_says_what_is_wrong_and_where(source, column, message):
    error = refusal(source)

    assert (error.column, error.message) == (column, message)


def test_a_long_line_is_cut_around_the_caret():
    text, caret = refusal("1 + " * 100 + "$" + " + 1" * 100).excerpt().split("\n")

    assert len(text) < 130
    assert text[caret.index("^")] == "$"


def test_an_undeclared_variable_is_refused_with_a_suggestion():
    error = refusal("slef.name", variables=["self"])

    assert error.message == "unknown variable 'slef'; did you mean 'self'?"


@pytest.mark.parametrize(
    ("source", "options"), [("missing", {}), ("missing(1)", {"check": False})], ids=str
)
def test_a_name_that_is_not_checked_fails_when_it_is_reached(source, options):
    program = plangate_cel.compile(source, **options)

    with pytest.raises(EvalError, match="'missing'"):
        program.evaluate({})


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ("missing(1) || true", {"variables": ()}),
        ("missing(1) || true", {"profile": "kubernetes"}),
        ("missing(1) && true", {}),
        ("(x || true) && missing(1)", {}),
    ],
)
def test_an_unknown_function_beside_a_literal_is_still_refused(source, options):
    assert refusal(source, **options).message.startswith("unknown function 'missing'")


@pytest.mark.parametrize(
    "source", ["math.abs(1)", "base64.encode(b'')", "cel.bind(x, 1, x)", "'ab'.reverse()"]
)
def test_the_kubernetes_profile_lacks_what_the_api_server_lacks(source):
    plangate_cel.compile(source).evaluate()

    with pytest.raises(plangate_cel.CelError):
        plangate_cel.compile(source, profile="kubernetes").evaluate()
