"""Which of some ports a firewall entry admits."""

from collections.abc import Sequence
from functools import lru_cache

from plangate_cel import EvalError, Optional, Overload, Unknown
from plangate_cel.budget import spend
from plangate_cel.library.text import is_digits
from plangate_cel.unknowns import PartialList, depends_on
from plangate_cel.values import MISSING, Value, kind_of

from .values import texts_in

_EVERY_PORT = range(65536)
_LONGEST = 32


@lru_cache(maxsize=1024)
def _span(text: str) -> range:
    if text == "*":
        return _EVERY_PORT
    first, dash, last = text.partition("-")
    first, last = first.strip(), (last if dash else first).strip()
    if len(text) > _LONGEST or not (is_digits(first) and is_digits(last)):
        return range(0)
    return range(int(first), int(last) + 1)


def _require_ints(numbers: Sequence[Value]) -> None:
    for number in numbers:
        if type(number) is not int:
            raise EvalError(f"portsIn() needs ports as known ints, not {kind_of(number)}")


def _in_spans(ports: Sequence[int], spans: Value) -> list[int] | Unknown:
    texts, unknowns = texts_in(spans, "portsIn")
    spend(len(ports) * (1 + len(texts)))
    _require_ints(ports)
    admitted = {port for span in map(_span, texts) for port in ports if port in span}
    found = [port for port in ports if port in admitted]
    return PartialList(found, unknowns) if unknowns and len(found) < len(ports) else found


def _between(ports: Sequence[int], *ends: Value) -> list[int] | Unknown:
    first, last = (end.value if isinstance(end, Optional) else end for end in ends)
    if first is MISSING or last is MISSING:
        return []
    least = 0 if isinstance(first, Unknown) else first
    most = _EVERY_PORT[-1] if isinstance(last, Unknown) else last
    spend(len(ports))
    _require_ints([least, most, *ports])
    found = [port for port in ports if least <= port <= most]
    is_open_ended = isinstance(first, Unknown) or isinstance(last, Unknown)
    return depends_on(first, last) if found and is_open_ended else found


OVERLOADS = tuple(
    Overload(f"portsIn(list(int), {where}) -> list(int)", run, sees_unknowns=True, cheap=True)
    for where, run in (
        ("unknown", _in_spans),
        ("string", _in_spans),
        ("list(string)", _in_spans),
        ("int, int", _between),
        ("optional(int), optional(int)", _between),
    )
)
