"""Regular expressions, on RE2: the syntax of Go's, and no backtracking."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..budget import spend
from ..errors import EvalError
from ..functions import Overload
from .text import utf8

_SEARCH_COST = 20
_COMPILE_COST = 300
_TOO_LARGE_COST = 1_000_000  # RE2 gives up only after it has filled its memory
# At worst a search steps through every instruction of the pattern for every byte.
_STEPS_PER_UNIT = 30
# Each search of `findAll` may read the whole rest of the text again.
_REREAD_BYTES_PER_UNIT = 100
_SHOWN_FAULT_LENGTH = 200
_REMEMBERED_LENGTH = 300
# Outside these, `\C` matches one byte in RE2's C++ edition, and is an error in Go's.
_LITERAL_BACKSLASHES = r"(?s)\\\\|\\Q.*?(?:\\E|\Z)"


def compiled(pattern: str) -> Any:
    """The `re2` pattern, whose groups do not capture. Raises `EvalError` when it is invalid."""
    return _sized(pattern)[0]


@lru_cache(maxsize=256)
def _sized(pattern: str) -> tuple[Any, int]:
    import re2

    if "\\C" in re.sub(_LITERAL_BACKSLASHES, "", pattern):
        raise EvalError("error parsing regexp: invalid escape sequence: \\C")
    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    # A Unicode class such as `\pL` expands to hundreds of ranges as it is parsed.
    spend(_COMPILE_COST * (1 + pattern.lower().count("\\p")) + 2 * len(pattern))
    try:
        regexp = re2.compile(utf8(pattern), options)
    except re2.error as fault:
        reason = fault.args[0].decode(errors="replace")[:_SHOWN_FAULT_LENGTH]
        spend(_TOO_LARGE_COST if "too large" in reason else 0)
        raise EvalError(f"error parsing regexp: {reason}") from None
    spend(3 * regexp.programsize)
    return regexp, regexp.programsize


def _prepare(text: str, pattern: str) -> tuple[Any, bytes]:
    """Bytes spare the library from translating offsets, which takes longer than most searches."""
    regexp, size = _sized(pattern)
    data = utf8(text)
    spend(_SEARCH_COST + (len(data) * size + len(pattern)) // _STEPS_PER_UNIT)
    return regexp, data


def matches(text: str, pattern: str) -> bool:
    is_short = len(text) + len(pattern) < _REMEMBERED_LENGTH
    return (_remembered_search if is_short else _search)(text, pattern)


def _search(text: str, pattern: str) -> bool:
    regexp, data = _prepare(text, pattern)
    return regexp.search(data) is not None


# The same names and versions recur throughout a stack, and a call into RE2 takes microseconds.
_remembered_search = lru_cache(maxsize=1024)(_search)


def _find_all(text: str, pattern: str, limit: int = -1) -> list[str]:
    """An empty match straight after another match does not count, unlike in Python."""
    regexp, data = _prepare(text, pattern)
    found: list[str] = []
    position, previous_end = 0, -1
    while len(found) != limit and position <= len(data):
        spend(_SEARCH_COST + (len(data) - position) // _REREAD_BYTES_PER_UNIT)
        match = regexp.search(data, position)
        if match is None:
            break
        start, end = match.span()
        inside_character = start < len(data) and data[start] & 0xC0 == 0x80
        if end > start or not (start == previous_end or inside_character):
            found.append(data[start:end].decode(errors="replace"))
        position, previous_end = end + (start == end), end
    return found


def _find(text: str, pattern: str) -> str:
    return "".join(_find_all(text, pattern, 1))


def overloads(kubernetes: bool) -> Iterator[Overload]:
    yield Overload("<string>.matches(string) -> bool", matches, cheap=True)
    yield Overload("matches(string, string) -> bool", matches, cheap=True)
    yield Overload("<string>.find(string) -> string", _find)
    yield Overload("<string>.findAll(string) -> list(string)", _find_all)
    yield Overload("<string>.findAll(string, int) -> list(string)", _find_all)
