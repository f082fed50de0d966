"""Rule files, read past their faults so that one run can report them all."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec import inspect

from plangate.documents.document import Document
from plangate.model.errors import InputError, did_you_mean
from plangate.model.paths import FieldPath
from plangate.rules.loading.documents import PACK_FILE
from plangate.rules.loading.loader import FaultHandler, Loaded, load_rules

from .faults import Fault

_type_info = cache(inspect.type_info)


def read_past_faults(paths: Sequence[str]) -> tuple[Loaded, list[Fault]]:
    """Raises `InputError` only for a path that cannot be read or that holds no rule."""
    collector = _FaultCollector()
    return load_rules(map(_rules_of, paths), collector), collector.faults


def _rules_of(path: str) -> str:
    """A pack file is checked through the rules that use it."""
    is_pack = os.path.basename(path) == PACK_FILE and os.path.isfile(path)
    return (os.path.dirname(path) or os.curdir) if is_pack else path


class _FaultCollector(FaultHandler):
    def __init__(self) -> None:
        self.faults: list[Fault] = []

    def report(self, error: InputError) -> None:
        self.faults.append(Fault.of(error))

    def mend(self, document: Document, definition: type) -> None:
        self.faults += _mend_keys(document, document.value, _type_info(definition), ())


def _mend_keys(document: Document, value: Any, kind: Any, path: FieldPath) -> Iterator[Fault]:
    """Report each unknown key, and carry on as if it were the key that was meant."""
    if isinstance(kind, inspect.Metadata):
        yield from _mend_keys(document, value, kind.type, path)
    elif isinstance(kind, inspect.VarTupleType) and isinstance(value, list):
        for index, member in enumerate(value):
            yield from _mend_keys(document, member, kind.item_type, (*path, index))
    elif isinstance(kind, inspect.StructType) and isinstance(value, dict):
        known = {field.encode_name: field.type for field in kind.fields}
        for key in [each for each in value if each not in known]:
            hint = did_you_mean(key, known)
            cause = f"unknown key '{key}'{hint or '; the keys here are ' + ', '.join(known)}"
            yield Fault.of(document.error(cause, (*path, key)), key)
            member = value.pop(key)
            if hint:
                value.setdefault(hint.split("'")[1], member)
        for key, member in value.items():
            yield from _mend_keys(document, member, known[key], (*path, key))
