"""JSON documents inside an input, and paths that lead into them."""

import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any

from plangate_cel import EvalError, Unknown
from plangate_cel.values import kind_of

from .limits import MAX_NESTING, TOO_DEEP
from .paths import FieldPath

_LIST_FIELDS = ("Action", "NotAction", "Resource", "NotResource")
_PRINCIPAL_FIELDS = ("Principal", "NotPrincipal")
_STATEMENT_FIELDS = frozenset({"Sid", "Effect", "Condition", *_LIST_FIELDS, *_PRINCIPAL_FIELDS})


class Embedded(StrEnum):
    """A step of a path that opens a document, where other steps name a member."""

    JSON = "json()"
    OPTIONAL_JSON = "optionalJson()"
    STATEMENTS = "statements()"


class _NotJsonError(EvalError):
    pass


def json_of(value: Any) -> Any:
    """The document that `value` holds as text, or is. As in inputs, a null is absent."""
    return _parse(value) if isinstance(value, str) else value


def optional_json_of(value: Any) -> Any:
    """`json_of`, or None for text that is not JSON."""
    try:
        return json_of(value)
    except _NotJsonError:
        return None


def statements_of(policy: Any) -> Any:
    """An IAM policy's statements, with a list wherever IAM takes one value or several."""
    document = optional_json_of(policy)
    if document is None:
        return []
    if isinstance(document, Unknown):
        return document
    if not isinstance(document, dict):
        raise EvalError(f"a policy is an object, or one as JSON text, not a {kind_of(document)}")
    statements = _as_list(document.get("Statement", []))
    return statements if isinstance(statements, Unknown) else list(map(_statement, statements))


OPENERS: dict[str, Callable[[Any], Any]] = {
    Embedded.JSON: json_of,
    Embedded.OPTIONAL_JSON: optional_json_of,
    Embedded.STATEMENTS: statements_of,
}


def keys_in_any_case(mapping: Mapping[Any, Any], key: str) -> list[str]:
    """Some services, such as ECS, read a document's keys whatever their case."""
    return [each for each in mapping if isinstance(each, str) and each.lower() == key.lower()]


def split_at_document(path: FieldPath) -> tuple[FieldPath, FieldPath]:
    """The path of the input that holds a document, and the keys within it as users read them."""
    start = next((at for at, step in enumerate(path) if isinstance(step, Embedded)), len(path))
    within = ("Statement" if step is Embedded.STATEMENTS else step for step in path[start:])
    return path[:start], tuple(step for step in within if not isinstance(step, Embedded))


def plain_path(path: FieldPath) -> FieldPath:
    outer, inner = split_at_document(path)
    return outer + inner


# Several rules read the same policy, one after another.
@lru_cache(maxsize=512)
def _parse(text: str) -> Any:
    """Lenient, since a policy that does not parse has no statements for a rule to object to."""
    try:
        document = json.loads(text.removeprefix("\ufeff"), parse_int=float, strict=False)
    except RecursionError:
        raise EvalError(TOO_DEEP) from None
    except ValueError:
        raise _NotJsonError("the text is not valid JSON") from None
    return _plain(document, MAX_NESTING)


def _plain(value: Any, levels: int) -> Any:
    if not levels:
        raise EvalError(TOO_DEEP)
    kind, below = type(value), levels - 1
    if kind is str:
        # An escape can spell half of a character, which no report could print.
        return value if value.isascii() else value.encode(errors="replace").decode()
    if kind is dict:
        return {_plain(k, levels): _plain(v, below) for k, v in value.items() if v is not None}
    if kind is list:
        return [_plain(each, below) for each in value if each is not None]
    return int(value) if kind is float and value.is_integer() and abs(value) < 2**63 else value


def _statement(statement: Any) -> Any:
    """Refuses a shape that IAM would refuse, in which a rule would find nothing wrong."""
    if isinstance(statement, Unknown):
        return statement
    if not isinstance(statement, dict) or (statement and _STATEMENT_FIELDS.isdisjoint(statement)):
        raise EvalError("a policy's Statement holds something that is no statement")
    result = dict(statement)
    for field, value in statement.items():
        if field in _LIST_FIELDS:
            result[field] = _as_list(value)
        elif field in _PRINCIPAL_FIELDS:
            is_short = isinstance(value, str) or (
                isinstance(value, list) and not any(isinstance(each, dict) for each in value)
            )
            result[field] = _each({"AWS": value} if is_short else value, _as_list, field)
        elif field == "Condition":
            result[field] = _each(value, lambda keys: _each(keys, _as_list, "Condition"), field)
    return result


def _each(mapping: Any, change: Callable[[Any], Any], field: str) -> Any:
    if isinstance(mapping, Unknown):
        return mapping
    if not isinstance(mapping, dict):
        raise EvalError(f"a statement's {field} must be an object, not {kind_of(mapping)}")
    return {key: change(value) for key, value in mapping.items()}


def _as_list(value: Any) -> Any:
    """An unknown stays as it is, since it may be a list already."""
    return value if isinstance(value, list | Unknown) else [value]
