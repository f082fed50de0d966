"""A rule's `remediation`: top-level inputs that replace the resource's own."""

from collections.abc import Mapping
from operator import is_
from typing import Any

from plangate.model.inputs import render
from plangate_cel import EvalError, Program, Unknown
from plangate_cel.values import kind_of

from .bindings import Bindings

_INPUT_KINDS = frozenset({"null", "bool", "int", "uint", "double", "string", "unknown"})
_SUGGESTION_LENGTH = 400


def corrections(remediation: Program, scope: Bindings) -> dict[str, Any] | Unknown:
    """The inputs that change, with None for one to remove. Raises `EvalError`."""
    result = _as_inputs(remediation.evaluate_partial(scope))
    if isinstance(result, Unknown):
        return result
    if not isinstance(result, dict):
        raise EvalError(f"a remediation gives a map of inputs, not a {kind_of(result)}")
    current = scope["self"] if isinstance(scope["self"], dict) else {}
    return {key: value for key, value in result.items() if not _same(value, current.get(key))}


def _as_inputs(value: Any) -> Any:
    """What is plain already keeps its identity, by which a pack knows the inputs passed on."""
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        mapping = {key: _as_inputs(member) for key, member in value.items()}
        is_kept = type(value) is dict and all(map(is_, mapping.values(), value.values()))
        return value if is_kept else mapping
    if isinstance(value, list | tuple):
        members = list(map(_as_inputs, value))
        return value if type(value) is list and all(map(is_, members, value)) else members
    if kind_of(value) not in _INPUT_KINDS:
        raise EvalError(f"a remediation gave a {kind_of(value)} that cannot be an input")
    return value


def _same(new: Any, old: Any) -> bool:
    # In Python `True == 1`.
    return bool(new == old) and render(new, None) == render(old, None)


def suggestion(remediation: Program, masked: Bindings) -> str | None:
    """The change in words, for a report."""
    try:
        changes = corrections(remediation, masked)
    except EvalError as error:
        return f"none, as the remediation failed: {error}"
    if isinstance(changes, Unknown):
        return None
    clauses = [
        f"remove {key}" if value is None else f"set {key} to {render(value, _SUGGESTION_LENGTH)}"
        for key, value in changes.items()
    ]
    return "; ".join(clauses) or None
