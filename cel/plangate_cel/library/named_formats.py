"""Kubernetes' `format` library. Rules show its complaints, so they are the API server's own."""

from collections.abc import Callable, Iterator
from functools import partial

from ..functions import Overload
from ..values import NONE, Opaque, Optional
from .regex import matches
from .text import utf8
from .times import day_number

Check = Callable[[str], list[str]]

_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"
_SUBDOMAIN = rf"{_LABEL}(\.{_LABEL})*"
_NAME = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]"
_UUID = "(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"
_DIGIT_64 = "[A-Za-z0-9+/]"
_BASE64 = f"({_DIGIT_64}{{4}})*{_DIGIT_64}{{2}}(==|{_DIGIT_64}=|{_DIGIT_64}{{2}})"
_TIME = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[+-]\d\d:\d\d)"
_LOWER_CASE = "must consist of lower case alphanumeric characters"
_ANY_CASE = "consist of alphanumeric characters, '-', '_' or '.'"
_ENDS = "and must start and end with an alphanumeric character"


class NamedFormat(Opaque):
    __slots__ = ("name",)
    kind = "kubernetes.NamedFormat"

    def __init__(self, name: str) -> None:
        self.name = name

    def identity(self) -> object:
        return self.name


def fits(text: str, pattern: str) -> bool:
    return matches(text, f"^(?:{pattern})$")


def _length(text: str, most: int) -> list[str]:
    return [f"must be no more than {most} characters"] if len(utf8(text)) > most else []


def _complaint(rule: str, pattern: str, *examples: str) -> str:
    listed = " or ".join(f"'{example}', " for example in examples)
    return f"{rule} (e.g. {listed}regex used for validation is '{pattern}')"


def _shape(text: str, rule: str, pattern: str, *examples: str) -> list[str]:
    return [] if fits(text, pattern) else [_complaint(rule, pattern, *examples)]


def _dns_label(text: str) -> list[str]:
    if "." in text and fits(text, _SUBDOMAIN):
        return [*_length(text, 63), "must not contain dots"]
    rule = f"a lowercase RFC 1123 label {_LOWER_CASE} or '-', {_ENDS}"
    return _length(text, 63) + _shape(text, rule, _LABEL, "my-name", "123-abc")


def _dns_subdomain(text: str) -> list[str]:
    rule = f"a lowercase RFC 1123 subdomain {_LOWER_CASE}, '-' or '.', {_ENDS}"
    return _length(text, 253) + _shape(text, rule, _SUBDOMAIN, "example.com")


def _dns_1035_label(text: str) -> list[str]:
    rule = (
        f"a DNS-1035 label {_LOWER_CASE} or '-', start with an alphabetic character, "
        "and end with an alphanumeric character"
    )
    pattern = "[a-z]([-a-z0-9]*[a-z0-9])?"
    return _length(text, 63) + _shape(text, rule, pattern, "my-name", "abc-123")


def _qualified_name(text: str) -> list[str]:
    misshapen = _complaint(f"must {_ANY_CASE}, {_ENDS}", _NAME, "MyName", "my.name", "123-abc")
    prefix, slash, name = text.rpartition("/")
    if "/" in prefix:
        optional = "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')"
        return [f"a qualified name {misshapen} {optional}"]
    empty = ["must be non-empty"]
    of_prefix = [] if not slash else _dns_subdomain(prefix) if prefix else empty
    of_name = (_length(name, 63) if name else empty) + ([] if fits(name, _NAME) else [misshapen])
    return [f"prefix part {each}" for each in of_prefix] + [f"name part {each}" for each in of_name]


def _label_value(text: str) -> list[str]:
    rule = f"a valid label must be an empty string or {_ANY_CASE}, {_ENDS}"
    return _length(text, 63) + _shape(text, rule, f"({_NAME})?", "MyValue", "my_value", "12345")


def _as_prefix(check: Check) -> Check:
    """A prefix may end in a dash. Kubernetes overlooks the byte before that dash too."""

    def run(text: str) -> list[str]:
        if len(text) > 1 and text[-1] == "-":
            text = utf8(text)[:-2].decode(errors="replace") + "a"
        return check(text)

    return run


def _uri(text: str) -> list[str]:
    from .urls import request_fault

    return [fault] if (fault := request_fault(text)) else []


def is_date(text: str) -> bool:
    return fits(text, r"\d{4}-\d\d-\d\d") and day_number(*map(int, text.split("-"))) is not None


def is_datetime(text: str) -> bool:
    day, time, *_ = *text.lower().split("t", 2), ""
    return is_date(day) and fits(time, _TIME)


def is_base64(text: str) -> bool:
    return fits(text, _BASE64)


def _unless(holds: Callable[[str], bool], complaint: str) -> Check:
    return lambda text: [] if holds(text) else [complaint]


_CHECKS: dict[str, Check] = {
    "dns1123Label": _dns_label,
    "dns1123Subdomain": _dns_subdomain,
    "dns1035Label": _dns_1035_label,
    "dns1123LabelPrefix": _as_prefix(_dns_label),
    "dns1123SubdomainPrefix": _as_prefix(_dns_subdomain),
    "dns1035LabelPrefix": _as_prefix(_dns_1035_label),
    "qualifiedName": _qualified_name,
    "labelValue": _label_value,
    "uri": _uri,
    "uuid": _unless(partial(fits, pattern=_UUID), "does not match the UUID format"),
    "byte": _unless(is_base64, "invalid base64"),
    "date": _unless(is_date, "invalid date"),
    "datetime": _unless(is_datetime, "invalid datetime"),
}


def _named(name: str) -> Optional:
    return Optional(NamedFormat(name)) if name in _CHECKS else NONE


def _validate(named: NamedFormat, text: str) -> Optional:
    complaints = _CHECKS[named.name](text)
    return Optional(complaints) if complaints else NONE


def overloads(kubernetes: bool) -> Iterator[Overload]:
    own = NamedFormat.kind
    yield Overload(f"format.named(string) -> optional({own})", _named)
    yield Overload(f"<{own}>.validate(string) -> optional(list(string))", _validate)
    for name in _CHECKS:
        yield Overload(f"format.{name}() -> {own}", partial(NamedFormat, name), cheap=True)
