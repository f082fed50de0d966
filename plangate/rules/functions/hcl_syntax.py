"""A reader of HCL 1, and of the JSON that may stand in for it."""

import json
import re
from typing import Any, NoReturn, TypeAlias

#: The entries between braces, in order, since a key may repeat. A list stays a list.
Body: TypeAlias = tuple[tuple[str, Any], ...]

MAX_NESTING = 64

_TOKEN = re.compile(
    r"""(?: \s++ | (?:\#|//)[^\n]*+ | /\*.*?\*/ )*+
    (?: (?P<mark>    [{}\[\]=,] )
      | (?P<word>    [^\W\d][\w.-]*+ )
      | "(?P<string> (?: [^"\\\n$]++ | \\. | \$(?!\{)
                       | \$\{ [^{}]*+ (?:\{[^{}]*+\}[^{}]*+)*+ \} )*+ )"
      | (?P<number>  -?(?: 0[xX][0-9a-fA-F]{1,16}+
                         | [0-9]{1,19}+ (?:\.[0-9]*+)? (?:[eE][+-]?[0-9]++)? ) )
      | <<-?(?P<anchor>\w++)\r?\n (?P<heredoc> (?:[^\n]*+\n)*? ) [ \t]*+(?P=anchor)(?=\r?\n|\Z)
      | (?P<end>     \Z )
      | (?P<other>   . ) )""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = r"(?s)\\([0-3][0-7]{2}|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|.)"
_LETTER_ESCAPES = dict(zip('abfnrtv\\"', '\a\b\f\n\r\t\v\\"', strict=True))
_BOOLS = {"true": True, "false": False}
_TOO_DEEP = f"it is nested deeper than the limit of {MAX_NESTING} levels"


class Labels(tuple[tuple[str, Any], ...]):
    """A body whose keys may be labels: what `a "b" {...}` puts in `a`, and any JSON object."""

    __slots__ = ()


class HclError(Exception):
    """Says where and why, and quotes nothing of the text."""


def parse(text: str) -> Body:
    if text.lstrip().startswith("{"):
        return _json(text)
    return _Parser(text.removeprefix("\ufeff")).body("end", 0)


def _json(text: str) -> Body:
    try:
        body: Body = json.loads(text, object_pairs_hook=Labels, parse_int=float, parse_constant=int)
    except json.JSONDecodeError as error:
        raise HclError(f"line {error.lineno}: it is not valid JSON") from None
    except ValueError:
        raise HclError("it is not valid JSON") from None
    except RecursionError:
        raise HclError(_TOO_DEEP) from None
    level: list[Any] = [body]
    for _ in range(MAX_NESTING + 1):
        members = (m[1] if type(each) is Labels else m for each in level for m in each)
        level = [member for member in members if type(member) in (Labels, list)]
        if not level:
            return body
    raise HclError(_TOO_DEEP)


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _TOKEN.finditer(text)
        self.kind = self.spelling = ""
        self.offset = 0
        self.advance()

    def advance(self) -> str:
        """Gives the spelling of the token that it leaves behind."""
        spelling, token = self.spelling, next(self.tokens)
        group = token.lastgroup or ""
        self.spelling, self.offset = token[group], token.start(group)
        self.kind = self.spelling if group == "mark" else group
        return spelling

    def fail(self, problem: str) -> NoReturn:
        line = self.text.count("\n", 0, self.offset) + 1
        raise HclError(f"line {line}: {problem}")

    def body(self, closing: str, depth: int) -> Body:
        """body: (entry ','?)*"""
        entries = []
        while self.kind != closing:
            entries.append(self.entry(depth))
            if self.kind == ",":
                self.advance()
        return tuple(entries)

    def entry(self, depth: int) -> tuple[str, Any]:
        """entry: key '=' value | key+ '{' body '}'"""
        keys = []
        while self.kind in ("word", "string"):
            keys.append(self.advance() if self.kind == "word" else self.string())
        if not keys:
            self.fail("expected '}'" if self.kind == "end" else "expected a name")
        if self.kind == "=" and len(keys) == 1:
            self.advance()
        elif self.kind != "{":
            self.fail("expected '=' or '{'" if len(keys) == 1 else "expected '{'")
        value = self.value(depth + len(keys))
        for label in reversed(keys[1:]):
            value = Labels([(label, value)])
        return keys[0], value

    def value(self, depth: int) -> Any:
        """value: string | heredoc | number | bool | '{' body '}' | '[' members ']'"""
        if self.kind == "string":
            return self.string()
        if self.kind == "heredoc":
            return self.advance()
        if self.kind == "number":
            number = self.advance()
            return float(int(number, 16) if "x" in number.lower() else number)
        if self.kind == "word" and self.spelling in _BOOLS:
            return _BOOLS[self.advance()]
        if self.kind not in ("{", "["):
            self.fail("expected a value")
        if depth > MAX_NESTING:
            self.fail(_TOO_DEEP)
        inside = self.body("}", depth) if self.advance() == "{" else self.members(depth)
        self.advance()
        return inside

    def members(self, depth: int) -> list[Any]:
        """members: (value? ',')* value?"""
        members = []
        while self.kind != "]":
            if self.kind != ",":
                members.append(self.value(depth + 1))
            if self.kind == ",":
                self.advance()
            elif self.kind != "]":
                self.fail("expected ',' or ']'")
        return members

    def string(self) -> str:
        text = self.spelling
        text = re.sub(_ESCAPE, self.unescape, text) if "\\" in text else text
        self.advance()
        return text

    def unescape(self, escape: re.Match[str]) -> str:
        code = escape[1]
        if len(code) > 1:
            return chr(int(code, 8) if code[0].isdigit() else int(code[1:], 16))
        return _LETTER_ESCAPES.get(code) or self.fail("a string has an invalid escape")
