"""The functions of the language definition that need no more than a line."""

from collections.abc import Iterable

from ..functions import Overload
from ..values import type_of

_OVERLOADS = (
    *(
        Overload(signature, len, sees_unknowns=True, cheap=True)
        for sized in ("string", "bytes", "list(A)", "map(K, V)")
        for signature in (f"size({sized}) -> int", f"<{sized}>.size() -> int")
    ),
    Overload("type(A) -> type", type_of, sees_unknowns=True, cheap=True),
    Overload("dyn(A) -> dyn", lambda value: value, sees_unknowns=True, cheap=True),
    Overload("dyn(unknown) -> dyn", lambda value: value, cheap=True),
    Overload("<string>.contains(string) -> bool", str.__contains__),
    Overload("<string>.startsWith(string) -> bool", str.startswith),
    Overload("<string>.endsWith(string) -> bool", str.endswith),
)


def overloads(kubernetes: bool) -> Iterable[Overload]:
    return _OVERLOADS
