"""A remediation's changes, written over the properties that the engine sent.

Rules see plain data, which has lost secret marks, the kinds of unknowns, assets' signatures,
nulls and providers' `__` keys. So whatever a remediation passes on is copied from the request.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from google.protobuf.struct_pb2 import Struct, Value

from plangate.model.unknowns import WITHHELD
from plangate.sources.values import SECRET, SIGNATURE, UNKNOWN
from plangate_cel import Unknown

_HIDDEN = Unknown(reason=WITHHELD)


def overlay(properties: Any, values: Any, changes: Mapping[str, Any], masked: object) -> Any:
    """A new `Struct`.

    values: the properties as the remediation read them.
    masked: what the remediation gave when it could read no secret.
    """
    result = Struct()
    result.CopyFrom(properties)
    encoder = _Encoder(dict(_sent_forms(values, Value(struct_value=properties))))
    for key, value in changes.items():
        if value is None:
            result.fields.pop(key, None)
        else:
            twin = masked.get(key, _HIDDEN) if isinstance(masked, dict) else _HIDDEN
            result.fields[key].CopyFrom(encoder.encode(value, twin, properties.fields.get(key)))
    return result


def _sent_forms(value: Any, sent: Any) -> Iterator[tuple[int, Any]]:
    """By identity, the `Value` that each part came as. An equal value may have had other marks."""
    # Python shares its small values, so their identity says nothing.
    if isinstance(value, dict | list | Unknown) or (isinstance(value, str) and value[1:]):
        yield id(value), sent
    if isinstance(value, dict):
        fields = _unwrapped(sent).struct_value.fields
        for key in filter(fields.__contains__, value):
            yield from _sent_forms(value[key], fields[key])
    elif isinstance(value, list):
        members = _unwrapped(sent).list_value.values
        if len(members) != len(value):
            members = [each for each in members if not _is_null(each)]
        for member, form in zip(value, members, strict=False):
            yield from _sent_forms(member, form)


class _Encoder:
    def __init__(self, sent_forms: Mapping[int, Any]) -> None:
        self._sent_forms = sent_forms

    def encode(self, value: Any, twin: Any, old: Any) -> Any:
        """`twin` is the value without secrets. `old` is the `Value` that it replaces, if any."""
        is_secret = _shows_secret(value, twin)
        if id(value) in self._sent_forms:
            encoded = self._sent_forms[id(value)]
        else:
            is_secret = is_secret or _is_secret(old)
            encoded = self._new(value, value if is_secret else twin, old and _unwrapped(old))
        if not is_secret or _is_secret(encoded):
            return encoded
        marked = {SIGNATURE: Value(string_value=SECRET), "value": encoded}
        return Value(struct_value=Struct(fields=marked))

    def _new(self, value: Any, twin: Any, old: Any) -> Any:
        match value:
            case dict():
                return Value(struct_value=Struct(fields=self._fields(value, twin, old)))
            case list():
                before = old.list_value.values if old else ()
                olds = before if len(before) == len(value) else [None] * len(value)
                return Value(list_value={"values": list(map(self.encode, value, twin, olds))})
            case Unknown():
                return Value(string_value=UNKNOWN)
            case str():
                return Value(string_value=value)
            case bool():
                return Value(bool_value=value)
            case None:
                return Value(null_value="NULL_VALUE")
        return Value(number_value=float(value))

    def _fields(self, value: dict[str, Any], twin: dict[str, Any], old: Any) -> dict[str, Any]:
        before = old.struct_value.fields if old else {}
        unseen = {key: each for key, each in before.items() if _is_unseen(key, each)}
        return unseen | {key: self.encode(value[key], twin[key], before.get(key)) for key in value}


def _shows_secret(value: Any, twin: Any) -> bool:
    """Whether the value itself, rather than some member, differs once secrets are hidden."""
    if isinstance(value, Unknown) and isinstance(twin, Unknown):
        return any(source.reason == WITHHELD for source in twin.sources)
    if isinstance(value, dict) and isinstance(twin, dict):
        return value.keys() != twin.keys()
    if isinstance(value, list) and isinstance(twin, list):
        return len(value) != len(twin)
    return bool(value != twin)


def _is_unseen(key: str, value: Any) -> bool:
    return key.startswith("__") or _is_null(value)


def _is_null(value: Any) -> bool:
    return bool(_unwrapped(value).HasField("null_value"))


def _is_secret(value: Any) -> bool:
    fields = value.struct_value.fields if value else {}
    return SIGNATURE in fields and bool(fields[SIGNATURE].string_value == SECRET)


def _unwrapped(value: Any) -> Any:
    while _is_secret(value):
        value = value.struct_value.fields["value"]
    return value
