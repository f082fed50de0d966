"""The rules that ship with plangate.

Parsing their YAML would take longer than a small scan, so the build stores it parsed. An entry
counts only while its file's checksum is the same, so an edited rule is never read stale.
"""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from plangate.documents.document import Document
from plangate.documents.files import read_file

from .loader import PACK_FILE, own_documents
from .rule import Rule, RulePack

PARSED_FILE = "_parsed.msgpack"

_PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
_INSTALLED = os.path.join(_PACKAGE, "builtin")
_CHECKOUT = os.path.join(os.path.dirname(_PACKAGE), "rules")
BUILTIN_DIRECTORY = _INSTALLED if os.path.isdir(_INSTALLED) else _CHECKOUT


def builtin_rules(directory: str = BUILTIN_DIRECTORY) -> list[Rule]:
    """Without their tests and positions; `load_rules([BUILTIN_DIRECTORY])` gives those."""
    parsed = {}
    with suppress(FileNotFoundError), open(os.path.join(directory, PARSED_FILE), "rb") as stream:
        parsed = msgspec.msgpack.decode(stream.read())
    rules = []
    for pack_directory, files in _packs(directory):
        documents = {name: _document(pack_directory, name, parsed) for name in files}
        pack = RulePack.of(pack_directory, documents.pop(PACK_FILE, None))
        rules += [Rule(document, pack, builtin=True) for document in documents.values()]
    return rules


def write_parsed(directory: str = BUILTIN_DIRECTORY) -> None:
    parsed: dict[str, Any] = {}
    for pack_directory, files in _packs(directory):
        for name in files:
            _document(pack_directory, name, parsed)
    with open(os.path.join(directory, PARSED_FILE), "wb") as stream:
        stream.write(msgspec.msgpack.encode(parsed))


def _packs(directory: str) -> Iterator[tuple[str, list[str]]]:
    for pack in sorted(entry.path for entry in os.scandir(directory) if entry.is_dir()):
        yield pack, sorted(name for name in os.listdir(pack) if name.endswith(".yaml"))


def _document(directory: str, name: str, parsed: dict[str, Any]) -> Document:
    file = os.path.join(directory, name)
    data = read_file(file)
    key = f"{name}:{zlib.crc32(data)}"
    if key not in parsed:
        (document,) = own_documents(data, file)
        parsed[key] = {field: each for field, each in document.value.items() if field != "tests"}
    return Document(parsed[key], file)
