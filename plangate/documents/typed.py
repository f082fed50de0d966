"""Documents to typed definitions, with errors that give the line and the likely fix."""

from collections.abc import Iterator
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

from plangate.model.errors import InputError, did_you_mean
from plangate.model.paths import FieldPath, format_path

from .document import Document

T = TypeVar("T")

_PLAIN_WORDS = {
    "`bool | str`": "text",
    "`str`": "text",
    "`object`": "a mapping",
    "`array`": "a list",
    "`int`": "a whole number",
    "`float`": "a number",
    "`bool`": "true or false",
    "`null`": "nothing",
    " | null`": "`",
}


def convert(document: Document, definition: type[T]) -> T:
    """Check the document against a `msgspec.Struct` that forbids unknown fields."""
    try:
        return msgspec.convert(document.value, definition)
    except msgspec.ValidationError as error:
        raise _explain(document, document.value, definition, (), str(error)) from None


def _explain(
    document: Document, value: Any, annotation: Any, path: FieldPath, problem: str
) -> InputError:
    """Descend to the value at fault, since msgspec's own path leaves out the keys of a dict."""
    for option in _options(annotation):
        if isinstance(value, dict) and _is_struct(option):
            known = [field.encode_name for field in msgspec.structs.fields(option)]
            if (key := next((key for key in value if key not in known), None)) is not None:
                hint = did_you_mean(key, known) or f"; the keys here are {', '.join(known)}"
                return document.error(f"unknown key '{key}'{hint}", (*path, key))
        for key, member_annotation in _members(value, option):
            try:
                msgspec.convert(value[key], member_annotation)
            except msgspec.ValidationError as error:
                return _explain(document, value[key], member_annotation, (*path, key), str(error))
        if get_origin(option) is Literal:
            choices = [str(choice) for choice in get_args(option)]
            problem = f"must be {'one of ' if choices[1:] else ''}{', '.join(choices)}"
            if isinstance(value, str):
                problem += ", without quotes" if value in choices else did_you_mean(value, choices)
    return document.error(f"{format_path(path)}: {_plain(problem)}".removeprefix(": "), path)


def _options(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _options(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        for option in get_args(annotation):
            yield from _options(option)
    else:
        yield annotation


def _is_struct(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, msgspec.Struct)


def _members(value: Any, annotation: Any) -> list[tuple[Any, Any]]:
    """The keys of `value`, each with the annotation that its member must meet."""
    if isinstance(value, dict) and _is_struct(annotation):
        fields = msgspec.structs.fields(annotation)
        return [(field.encode_name, field.type) for field in fields if field.encode_name in value]
    if isinstance(value, dict) and get_origin(annotation) is dict:
        return [(key, get_args(annotation)[1]) for key in value]
    if isinstance(value, list) and get_origin(annotation) in (list, tuple):
        return [(index, get_args(annotation)[0]) for index in range(len(value))]
    return []


def _plain(problem: str) -> str:
    if problem.startswith("Object missing required field"):
        return f"the key '{problem.split('`')[1]}' is missing"
    if problem.endswith("of length >= 1"):
        return "must not be empty"
    if "RFC3339 encoded date" in problem or problem.startswith("Expected `date"):
        return "must be a date such as 2027-03-31"
    for word, plain in reversed(_PLAIN_WORDS.items()):
        problem = problem.replace(word, plain)
    return problem[0].lower() + problem[1:]
