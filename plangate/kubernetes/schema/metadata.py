"""`apiVersion`, `kind` and `metadata`, which the server checks whatever the schema says."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from plangate.model.paths import FieldPath
from plangate_cel import EvalError, Unknown

from .problems import Problem

TIME = "a time such as 2030-01-02T03:04:05Z"
_OWNER = dict.fromkeys(("apiVersion", "kind", "name", "uid"), str) | {
    "controller": bool,
    "blockOwnerDeletion": bool,
}
_MANAGER = dict.fromkeys(
    ("manager", "operation", "apiVersion", "fieldsType", "subresource"), str
) | {"time": TIME, "fieldsV1": object}
# A dict lists an object's fields, or under `*` a map's values. A list holds its items' shape.
_METADATA = {
    **dict.fromkeys(
        ("name", "generateName", "namespace", "selfLink", "uid", "resourceVersion"), str
    ),
    **dict.fromkeys(("generation", "deletionGracePeriodSeconds"), int),
    **dict.fromkeys(("creationTimestamp", "deletionTimestamp"), TIME),
    **dict.fromkeys(("labels", "annotations"), {"*": str}),  # noqa: RUF024
    "finalizers": [str],
    "ownerReferences": [_OWNER],
    "managedFields": [_MANAGER],
}
_WANTED = {
    str: "a string",
    int: "an integer",
    bool: "a boolean",
    dict: "an object",
    list: "a list",
}

_LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?"
_PATTERNS = {
    "subdomain": rf"(?=.{{1,253}}\Z){_LABEL}(?:\.{_LABEL})*",
    "label": rf"(?=.{{1,63}}\Z){_LABEL}",
    "kind": rf"(?=[a-z].{{0,62}}\Z){_LABEL}",
    "word": "[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?",
}
_ENDS = "with a letter or digit at each end"
_SUBDOMAIN = f"must be at most 253 lower-case letters, digits, '-' and '.', {_ENDS}"
_WORD = f"at most 63 letters, digits, '-', '_' and '.', {_ENDS}"
_QUALIFIED = f"{_WORD}, after an optional prefix such as 'example.com/'"
_ANNOTATION_BYTES = 256 * 1024


def decode_resource(
    value: dict[str, Any], path: FieldPath, problems: list[Problem]
) -> dict[str, Any]:
    """The three fields, without the empty parts that the server leaves out."""
    decoded = {}
    for key in ("apiVersion", "kind"):
        if value.get(key) is not None:
            decoded[key] = _decode(value[key], str, (*path, key), problems)
    if value.get("metadata") is not None:
        decoded["metadata"] = _decode(value["metadata"], _METADATA, (*path, "metadata"), problems)
    return decoded


def _decode(value: Any, shape: Any, path: FieldPath, problems: list[Problem]) -> Any:
    if type(value) is shape or shape is object or isinstance(value, Unknown):
        return value
    if value is None:
        return "" if shape is str else {}
    if type(value) is type(shape) is list:
        return [_decode(each, shape[0], (*path, i), problems) for i, each in enumerate(value)]
    if type(value) is type(shape) is dict:
        return _decode_fields(value, shape, path, problems)
    if shape is not TIME or not is_time(value):
        wanted = shape if shape is TIME else _WANTED.get(type(shape)) or _WANTED[shape]
        field = path[: path.index("metadata") + 1] if "metadata" in path else path
        problems.append(Problem(path, "type", f"must be {wanted}", field=field))
    return value


def _decode_fields(
    value: dict[str, Any], shape: dict[str, Any], path: FieldPath, problems: list[Problem]
) -> dict[str, Any]:
    if "*" in shape:
        return {key: _decode(each, str, (*path, key), problems) for key, each in value.items()}
    decoded = {}
    for key, member in value.items():
        if key not in shape:
            problems.append(Problem((*path, key), "unknown-field", "is not a field of metadata"))
        elif member is not None:
            member = _decode(member, shape[key], (*path, key), problems)
            if member not in ("", [], {}):
                decoded[key] = member
    return decoded


def is_time(value: Any) -> bool:
    from plangate_cel.library.times import parse_timestamp

    try:
        return isinstance(value, str) and bool(parse_timestamp(value))
    except EvalError:
        return False


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(_PATTERNS[name])


def _misfits(value: Any, name: str) -> bool:
    return isinstance(value, str) and not _pattern(name).fullmatch(value)


def _is_unqualified(value: Any) -> bool:
    if not isinstance(value, str):
        return False
    prefix, slash, name = value.rpartition("/")
    return _misfits(name, "word") or bool(slash and _misfits(prefix, "subdomain"))


def root_problems(metadata: Any) -> Iterator[Problem]:
    """For the decoded metadata of the object itself."""
    if type(metadata) is not dict:
        return
    path = ("metadata",)
    if "name" not in metadata:
        yield Problem((*path, "name"), "required", "is required, unless there is a generateName")
    elif _misfits(metadata["name"], "subdomain"):
        yield Problem((*path, "name"), "name", _SUBDOMAIN)
    if isinstance(prefix := metadata.get("generateName"), str):
        # A prefix may end in a dash, and the server then overlooks the character before it too.
        whole = f"{prefix[:-2]}a" if prefix[1:].endswith("-") else prefix
        if _misfits(whole, "subdomain"):
            yield Problem((*path, "generateName"), "name", _SUBDOMAIN)
    yield from _common_problems(metadata, path)


def embedded_problems(resource: dict[str, Any], path: FieldPath) -> Iterator[Problem]:
    """For a decoded value under `x-kubernetes-embedded-resource`."""
    for key in ("apiVersion", "kind"):
        if key not in resource:
            yield Problem((*path, key), "required", "is required in an embedded resource")
    api_version, kind, metadata = map(resource.get, ("apiVersion", "kind", "metadata"))
    if isinstance(api_version, str) and (not api_version or api_version.count("/") > 1):
        yield Problem((*path, "apiVersion"), "name", "must be a version or group/version")
    if isinstance(kind, str) and _misfits(kind.lower(), "kind"):
        yield Problem((*path, "kind"), "name", "must be a letter, then letters, digits and '-'")
    if type(metadata) is not dict:
        return
    path = (*path, "metadata")
    for key, reserved in (("name", (".", "..")), ("generateName", ())):
        name = metadata.get(key)
        if isinstance(name, str) and (name in reserved or "/" in name or "%" in name):
            yield Problem((*path, key), "name", "must not be '.' or '..', or hold '/' or '%'")
    if isinstance(generation := metadata.get("generation"), int) and generation < 0:
        yield Problem((*path, "generation"), "minimum", "must be at least 0")
    yield from _common_problems(metadata, path)


def _common_problems(metadata: dict[str, Any], path: FieldPath) -> Iterator[Problem]:
    if _misfits(metadata.get("namespace"), "label"):
        complaint = f"must be at most 63 lower-case letters, digits and '-', {_ENDS}"
        yield Problem((*path, "namespace"), "name", complaint)
    for key, check in _COLLECTIONS:
        if type(metadata.get(key)) is type(_METADATA[key]):
            yield from check(metadata[key], (*path, key))


def _label_problems(labels: dict[str, Any], path: FieldPath) -> Iterator[Problem]:
    for key, value in labels.items():
        if _is_unqualified(key):
            yield Problem((*path, key), "key", f"must have a key of {_QUALIFIED}", field=path)
        if value and _misfits(value, "word"):
            yield Problem((*path, key), "label", f"must be {_WORD}", field=path)


def _annotation_problems(annotations: dict[str, Any], path: FieldPath) -> Iterator[Problem]:
    for key in annotations:
        if _is_unqualified(key.lower()):
            yield Problem((*path, key), "key", f"must have a key of {_QUALIFIED}", field=path)
    texts = [text for entry in annotations.items() for text in entry if isinstance(text, str)]
    if len("".join(texts).encode(errors="replace")) > _ANNOTATION_BYTES:
        yield Problem(path, "maxLength", "must hold at most 256 KiB")


def _finalizer_problems(finalizers: list[Any], path: FieldPath) -> Iterator[Problem]:
    for index, name in enumerate(finalizers):
        if _is_unqualified(name):
            yield Problem((*path, index), "name", f"must be {_QUALIFIED}", field=path)
    if "orphan" in finalizers and "foregroundDeletion" in finalizers:
        yield Problem(path, "finalizers", "must not hold both orphan and foregroundDeletion")


def _owner_problems(owners: list[Any], path: FieldPath) -> Iterator[Problem]:
    known = [(index, owner) for index, owner in enumerate(owners) if type(owner) is dict]
    for index, owner in known:
        for key in ("apiVersion", "kind", "name", "uid"):
            text = owner.get(key, "")
            if key == "apiVersion" and isinstance(text, str):
                text = text.rpartition("/")[2] if text.count("/") < 2 else ""
            if text == "":
                complaint = "must name a version" if key == "apiVersion" else "must not be empty"
                yield Problem((*path, index, key), "owner", complaint, field=(*path, key))
        if (owner.get("apiVersion"), owner.get("kind")) == ("v1", "Event"):
            yield Problem((*path, index), "owner", "must not be an Event", field=path)
    if sum(owner.get("controller") is True for _, owner in known) > 1:
        yield Problem(path, "owner", "must name at most one controller")


_COLLECTIONS = (
    ("labels", _label_problems),
    ("annotations", _annotation_problems),
    ("finalizers", _finalizer_problems),
    ("ownerReferences", _owner_problems),
)
