"""The kinds that kube-apiserver serves, with their fields and the fields' types.

`scripts/generate_kubernetes_kinds.py` writes the file. A type there is the name of a scalar such
as `int32` or `quantity`, a key of `types`, `[T` for a list of T, or `{T` for a map to T.
"""

import os
from functools import cache, cached_property
from typing import NamedTuple

import msgspec

TABLE_FILE = os.path.join(os.path.dirname(__file__), "table.json")


class ServedKind(NamedTuple):
    plural: str
    namespaced: bool
    type: str


class Table(msgspec.Struct, dict=True):
    """`kinds` are by `<group>/<version>/<kind>`. `types` give each field's type."""

    release: str
    kinds: dict[str, ServedKind]
    types: dict[str, dict[str, str]]

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset(key.partition("/")[0] for key in self.kinds)


@cache
def table() -> Table:
    with open(TABLE_FILE, "rb") as file:
        return msgspec.json.decode(file.read(), type=Table)
