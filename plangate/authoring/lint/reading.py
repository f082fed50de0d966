"""Rule files, read past their faults so that one run can report them all."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import inspect

from plangate.documents.document import Document
from plangate.documents.files import read_file
from plangate.model.errors import InputError, did_you_mean
from plangate.model.paths import FieldPath
from plangate.rules.format.definition import PackDefinition, RuleDefinition
from plangate.rules.format.pack import RulePack
from plangate.rules.loading.documents import PACK_FILE
from plangate.rules.loading.loader import read_pack_file, read_rule_file, rule_files
from plangate.rules.loading.rule import Rule

from .faults import Fault

_RULE = inspect.type_info(RuleDefinition)
_PACK = inspect.type_info(PackDefinition)


class Reading:
    """Raises `InputError` only for a path that cannot be read or that holds no rule."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.rules: list[Rule] = []
        self.objects: list[Document] = []
        self.faults: list[Fault] = []
        self._packs: dict[str, RulePack | None] = {}
        has_content: dict[str, bool] = {}
        for path in paths:
            # A pack file is checked through the rules that use it.
            is_pack = os.path.basename(path) == PACK_FILE and os.path.isfile(path)
            files = rule_files((os.path.dirname(path) or os.curdir) if is_pack else path)
            for file in files:
                if os.path.realpath(file) not in has_content:
                    has_content[os.path.realpath(file)] = self._read(file)
            if not any(has_content[os.path.realpath(file)] for file in files):
                raise InputError("holds no rule and no admission policy", path)

    def _read(self, file: str) -> bool:
        read_file(file)
        try:
            documents, objects = read_rule_file(file)
        except InputError as error:
            self.faults.append(Fault.of(error))
            return True
        self.objects += objects
        for document in documents:
            self.faults += _mend_keys(document, document.value, _RULE, ())
            pack = self._pack(os.path.dirname(file))
            try:
                rule = Rule(document, pack or RulePack(""))
            except InputError as error:
                self.faults.append(Fault.of(error))
            else:
                # Without its pack, every alias and shared variable would look like a mistake.
                self.rules += [rule] if pack else []
        return bool(documents or objects)

    def _pack(self, directory: str) -> RulePack | None:
        if directory not in self._packs:
            try:
                if document := read_pack_file(directory):
                    self.faults += _mend_keys(document, document.value, _PACK, ())
                self._packs[directory] = RulePack(
                    os.path.basename(os.path.abspath(directory)), document
                )
            except InputError as error:
                self._packs[directory] = None
                self.faults.append(Fault.of(error))
        return self._packs[directory]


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
