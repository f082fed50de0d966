"""Timestamps and durations: reading them, writing them, and their fields in a time zone."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache

from ..budget import spend
from ..errors import EvalError
from ..functions import Implementation, Overload
from ..values import (
    FIRST_SECOND,
    INT_MAX,
    INT_MIN,
    LAST_SECOND,
    NANOS_PER_SECOND,
    Duration,
    Timestamp,
)
from .conversions import not_convertible
from .text import positional, shown, whole_number

_DAY = 86_400
_EPOCH = datetime(1970, 1, 1)
# The calendar repeats after 400 years, which gives the years 0 and 10000 that Python lacks.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146_097
_UNITS = {
    "ns": 1,
    **dict.fromkeys(("us", "\N{MICRO SIGN}s", "\N{GREEK SMALL LETTER MU}s"), 10**3),
    "ms": 10**6,
    "s": NANOS_PER_SECOND,
    "m": 60 * NANOS_PER_SECOND,
    "h": 3600 * NANOS_PER_SECOND,
}
_DURATION_PART = r"(?a)(?=.)(\d*)(?:\.(\d*))?([^\d.]*)"
_TIMESTAMP = (
    r"(?a)(\d{4})-(\d\d)-(\d\d)T(\d\d?):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])(\d\d):(\d\d))"
)
_ZONE_NAME = r"(?a)[\w+-]{1,30}(?:/[\w+-]{1,30}){0,2}"
_PART_COST = 10
_MISSING_ZONE_COST = 2000


def day_number(year: int, month: int, day: int) -> int | None:
    """Days since 1970, or None when there is no such date."""
    cycles, year = divmod(year - _EPOCH.year, _CYCLE_YEARS)
    try:
        return (date(_EPOCH.year + year, month, day) - _EPOCH.date()).days + cycles * _CYCLE_DAYS
    except ValueError:
        return None


def _wall_clock(instant: Timestamp, offset: int) -> tuple[int, datetime]:
    """The year, and a datetime that is right in all else."""
    seconds = instant.nanos // NANOS_PER_SECOND + offset
    cycles, seconds = divmod(seconds, _CYCLE_DAYS * _DAY)
    clock = _EPOCH + timedelta(0, seconds, instant.nanos % NANOS_PER_SECOND // 1000)
    return clock.year + cycles * _CYCLE_YEARS, clock


def parse_timestamp(text: str) -> Timestamp:
    """RFC 3339 as Go reads it: also a one-digit hour, a decimal comma and an offset of 24:60."""
    spend(_PART_COST)
    if match := re.fullmatch(_TIMESTAMP, text):
        *fields, fraction, sign, zone_hours, zone_minutes = match.groups("0")
        year, month, day, hour, minute, second = map(int, fields)
        days = day_number(year, month, day)
        zone_fits = int(zone_hours) <= 24 and int(zone_minutes) <= 60
        if days is not None and hour < 24 and minute < 60 and second < 60 and zone_fits:
            offset = (int(zone_hours) * 60 + int(zone_minutes)) * (-60 if sign == "-" else 60)
            seconds = days * _DAY + hour * 3600 + minute * 60 + second - offset
            return Timestamp(seconds * NANOS_PER_SECOND + int(fraction[:9].ljust(9, "0")), offset)
    raise not_convertible("google.protobuf.Timestamp")


def parse_duration(text: str) -> Duration:
    """Go's form: an optional sign, then numbers with units from `ns` to `h`, or a bare 0."""
    body = text[1:] if text.startswith(("+", "-")) else text
    if body == "0":
        return Duration(0)
    nanos = 0
    for part in re.finditer(_DURATION_PART, body):
        spend(_PART_COST)
        whole, fraction, unit = part.groups("")
        count = whole_number(whole or "0", 0, -INT_MIN)
        if count is None or unit not in _UNITS or not (whole or fraction):
            raise not_convertible("google.protobuf.Duration")
        fraction = fraction[: 19 if int(fraction[:19] or 0) <= -INT_MIN else 18]
        # As many digits as fit 63 bits, in floating point, so that it rounds as it does in Go.
        nanos += count * _UNITS[unit] + int(
            int(fraction or 0) * (_UNITS[unit] / 10 ** len(fraction))
        )
    nanos = -nanos if text.startswith("-") else nanos
    if not body or not INT_MIN <= nanos <= INT_MAX:
        raise not_convertible("google.protobuf.Duration")
    return Duration(nanos)


def timestamp_text(instant: Timestamp) -> str:
    year, clock = _wall_clock(instant, instant.offset)
    fraction = f".{instant.nanos % NANOS_PER_SECOND:09d}".rstrip("0").rstrip(".")
    hours, minutes = divmod(abs(instant.offset) // 60, 60)
    zone = f"{'-' if instant.offset < 0 else '+'}{hours:02d}:{minutes:02d}"
    return f"{year:04d}{clock.isoformat()[4:19]}{fraction}{zone if instant.offset else 'Z'}"


def duration_text(span: Duration) -> str:
    seconds, nanos = divmod(abs(span.nanos), NANOS_PER_SECOND)
    return f"{'-' if span.nanos < 0 else ''}{positional(seconds + nanos / NANOS_PER_SECOND)}s"


@lru_cache(maxsize=1024)
def _zone(name: str) -> tzinfo:
    from zoneinfo import ZoneInfo

    if name in ("", "UTC", "Local"):
        return UTC
    try:
        if re.fullmatch(_ZONE_NAME, name):
            return ZoneInfo(name)
    except (KeyError, OSError, ValueError):
        spend(_MISSING_ZONE_COST)
    raise EvalError(f"unknown time zone {shown(name)}")


def _offset(instant: Timestamp, zone: str) -> int:
    if ":" in zone:
        hours, minutes = (whole_number(part, -9999, 9999) for part in zone.split(":", 1))
        if hours is None or minutes is None:
            raise EvalError(f"invalid time zone offset {shown(zone)}")
        return hours * 3600 + minutes * (-60 if zone[0] == "-" else 60)
    seconds = min(max(instant.nanos // NANOS_PER_SECOND, FIRST_SECOND + _DAY), LAST_SECOND - _DAY)
    local = (_EPOCH + timedelta(0, seconds)).replace(tzinfo=UTC).astimezone(_zone(zone))
    return int((local.utcoffset() or timedelta()).total_seconds())


_FIELDS: dict[str, Callable[[int, datetime], int]] = {
    "getFullYear": lambda year, clock: year,
    "getMonth": lambda year, clock: clock.month - 1,
    "getDate": lambda year, clock: clock.day,
    "getDayOfMonth": lambda year, clock: clock.day - 1,
    "getDayOfWeek": lambda year, clock: clock.isoweekday() % 7,
    "getDayOfYear": lambda year, clock: clock.timetuple().tm_yday - 1,
    "getHours": lambda year, clock: clock.hour,
    "getMinutes": lambda year, clock: clock.minute,
    "getSeconds": lambda year, clock: clock.second,
    "getMilliseconds": lambda year, clock: clock.microsecond // 1000,
}


def _field(read: Callable[[int, datetime], int]) -> Implementation:
    def run(instant: Timestamp, zone: str = "") -> int:
        spend(_PART_COST)
        return read(*_wall_clock(instant, _offset(instant, zone) if zone else 0))

    return run


def _count(unit: str, within: int = 2**64) -> Implementation:
    """Whole units in a duration, toward zero, leaving out the multiples of `within` nanoseconds."""

    def run(span: Duration) -> int:
        count = abs(span.nanos) % within // _UNITS[unit]
        return -count if span.nanos < 0 else count

    return run


def overloads(kubernetes: bool) -> Iterator[Overload]:
    yield Overload("timestamp(string) -> timestamp", parse_timestamp)
    yield Overload("timestamp(int) -> timestamp", lambda at: Timestamp(at * NANOS_PER_SECOND))
    yield Overload("timestamp(timestamp) -> timestamp", lambda instant: instant, cheap=True)
    yield Overload("duration(string) -> duration", parse_duration)
    yield Overload("duration(duration) -> duration", lambda span: span, cheap=True)
    yield Overload("int(timestamp) -> int", lambda instant: instant.nanos // NANOS_PER_SECOND)
    yield Overload("int(duration) -> int", lambda span: span.nanos, cheap=True)
    yield Overload("string(timestamp) -> string", timestamp_text)
    yield Overload("string(duration) -> string", duration_text)
    for name, read in _FIELDS.items():
        yield Overload(f"<timestamp>.{name}() -> int", _field(read))
        yield Overload(f"<timestamp>.{name}(string) -> int", _field(read))
    for name, unit in (("getHours", "h"), ("getMinutes", "m"), ("getSeconds", "s")):
        yield Overload(f"<duration>.{name}() -> int", _count(unit), cheap=True)
    milliseconds = _count("ms") if kubernetes else _count("ms", within=NANOS_PER_SECOND)
    yield Overload("<duration>.getMilliseconds() -> int", milliseconds, cheap=True)
