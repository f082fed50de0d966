"""Globs and version numbers."""

import re
from itertools import zip_longest

from plangate_cel import EvalError, Overload
from plangate_cel.budget import spend

_VERSION = r"v?(\d{1,18}(?:[._]\d{1,18})*)(?!\d)"


def matches_glob(text: str, pattern: str) -> bool:
    """`*` stands for any characters and `?` for one. Each part is placed once, leftmost."""
    first, *rest = pattern.split("*")
    if not rest:
        return len(text) == len(first) and _fits(text, 0, first)
    *middle, last = rest
    start, end = len(first), len(text) - len(last)
    if start > end or not _fits(text, 0, first) or not _fits(text, end, last):
        return False
    for part in middle:
        places = range(start, end - len(part) + 1)
        found = next((at for at in places if _fits(text, at, part)), None)
        if found is None:
            return False
        start = found + len(part)
    return True


def _fits(text: str, start: int, part: str) -> bool:
    spend(1 + len(part) // 4)
    if "?" not in part:
        return text.startswith(part, start)
    return all(each in ("?", text[at]) for at, each in enumerate(part, start))


def _numbers(version: str) -> list[int]:
    match = re.match(_VERSION, version, re.ASCII)
    if match is None:
        raise EvalError("compareVersions() needs text that starts with a number, such as 1.2")
    return [int(part) for part in re.split("[._]", match[1])]


def _compare_versions(left: str, right: str) -> int:
    pairs = zip_longest(_numbers(left), _numbers(right), fillvalue=0)
    return next((1 if ours > theirs else -1 for ours, theirs in pairs if ours != theirs), 0)


OVERLOADS = (
    Overload("<string>.matchesGlob(string) -> bool", matches_glob),
    Overload("compareVersions(string, string) -> int", _compare_versions),
)
