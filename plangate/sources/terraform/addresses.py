"""Addresses such as `module.app["a.b"].aws_subnet.this[0]`, and references in the same form."""

import json
import re
from typing import NamedTuple

_PART = re.compile(r'([^.\[]++)(\[(?:"(?:[^"\\]|\\.)*+"|[^\]"]*+)\])?')


class Part(NamedTuple):
    """One name of an address. `key` is its instance key as written, such as `[0]`, or ""."""

    name: str
    key: str


def parts_of(address: str) -> list[Part]:
    return [Part(*each) for each in _PART.findall(address)]


def written_key(index: int | str | None) -> str:
    """An instance key as an address holds it. HCL doubles what would start a template."""
    if index is None:
        return ""
    return "[" + re.sub(r"([$%])\{", r"\1\1{", json.dumps(index, ensure_ascii=False)) + "]"


def within(module_address: str, name: str) -> str:
    return f"{module_address}.{name}" if module_address else name
