"""The way from a resource's inputs to one value in them."""

import json
from collections.abc import Iterable
from typing import Any, TypeAlias

from plangate_cel import Unknown

FieldPath: TypeAlias = tuple[str | int, ...]


def format_path(path: Iterable[str | int]) -> str:
    """As Pulumi writes it: `aclRules[1].ip`, `tags["team/name"]`."""
    return "".join(map(_format_step, path)).removeprefix(".")


def _format_step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    return f".{step}" if step.isidentifier() else f"[{json.dumps(step, ensure_ascii=False)}]"


def without_indexes(path: FieldPath) -> FieldPath:
    """With 0 for each index, so that all entries of a list have one path."""
    return tuple(0 if isinstance(step, int) else step for step in path)


def value_at(root: Any, path: FieldPath, default: Any = None) -> Any:
    """The value that `path` leads to, or `default` where the way ends early."""
    for step in path:
        if isinstance(root, dict) and step in root:  # noqa: SIM114
            root = root[step]
        elif isinstance(root, list) and isinstance(step, int) and 0 <= step < len(root):
            root = root[step]
        else:
            return default
    return root


def value_or_unknown_at(root: Any, path: FieldPath) -> Any:
    """The value at a `path` that exists, unless an unknown on the way hides it."""
    for step in path:
        if isinstance(root, Unknown):
            break
        root = root[step]
    return root
