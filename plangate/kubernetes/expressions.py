"""What CRD rules and admission policies do alike with a CEL expression."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from plangate.model.paths import FieldPath
from plangate_cel import Program
from plangate_cel.tree import Has, Node, children, dotted_name

Bindings = Mapping[str, Any]

_LONGEST_MESSAGE_BYTES = 5 * 1024


def computed_message(program: Program | None, masked: Bindings) -> str:
    """What a `messageExpression` gives; empty if the server drops that, or if it read a secret."""
    text = program.outcome(masked) if program else None
    text = text.strip() if isinstance(text, str) else ""
    fits = len(text.encode(errors="replace")) <= _LONGEST_MESSAGE_BYTES
    return text if fits and "\n" not in text else ""


@lru_cache(maxsize=1024)
def fields_named(program: Program, variable: str) -> dict[FieldPath, bool]:
    """The fields written after `variable`, and for each whether only `has` looks at it."""
    fields: dict[FieldPath, bool] = {}
    for (name, *path), is_tested in _dotted_names(program.tree):
        if name == variable:
            fields[tuple(path)] = is_tested and fields.get(tuple(path), True)
    return fields


def _dotted_names(root: Node) -> Iterator[tuple[list[str], bool]]:
    pending = [root]
    while pending:
        node = pending.pop()
        if parts := dotted_name(node.select if isinstance(node, Has) else node):
            yield parts, isinstance(node, Has)
        else:
            pending.extend(reversed(children(node)))
