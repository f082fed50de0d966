"""Configuration text in HCL 1 or its JSON form, as a list of top-level blocks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from plangate_cel import EvalError, Optional, Overload
from plangate_cel.values import MISSING, Opaque, Value

if TYPE_CHECKING:
    from .hcl_syntax import Body

# Rules run one after another over all resources of a type, so the cache must hold all their texts.
_CACHE_SIZE = 2**16


class Block(Opaque):
    """`body` is None for a top-level attribute, such as `name = "x"`."""

    __slots__ = ("body", "label", "name")
    kind = "hcl.Block"

    def __init__(self, name: str, label: str | None, body: "Body | None") -> None:
        self.name = name
        self.label = label
        self.body = body

    def __repr__(self) -> str:
        return self.name if self.label is None else f'{self.name} "{self.label}"'

    def attribute(self, name: str) -> Optional:
        """As HCL decodes it: in any case, and if repeated, the last scalar or all the members."""
        wanted = name.lower()
        entries = (entry for entry in self.body or () if entry[1] is not None)
        values = [value for key, value in entries if key.lower() == wanted]
        if len(values) > 1 and all(type(each) is list for each in values):
            values = [[member for each in values for member in each]]
        return Optional(_plain(values[-1]) if values else MISSING)


def _plain(value: Value) -> Value:
    if type(value) is tuple:
        return {key: _plain(member) for key, member in value}
    return list(map(_plain, value)) if type(value) is list else value


@lru_cache(maxsize=_CACHE_SIZE)
def _parsed(text: str) -> "Body | str":
    """The body, or why the text does not parse."""
    from .hcl_syntax import HclError, parse

    try:
        return parse(text)
    except HclError as error:
        return str(error)


@lru_cache(maxsize=_CACHE_SIZE)
def _blocks(text: str, labelled: tuple[str, ...]) -> list[Block]:
    body = _parsed(text)
    if isinstance(body, str):
        raise EvalError(f"hclBlocks: {body}")
    return [
        block
        for name, value in body
        for inner in _bodies(value)
        for block in (_labelled(name, inner) if name in labelled else [Block(name, None, inner)])
    ]


def _bodies(value: Value) -> "list[Body | None]":
    members = value if type(value) is list else [value]
    return [each if type(each) is tuple else None for each in members]


def _labelled(name: str, outer: "Body | None") -> Iterator[Block]:
    """`a "b" {...}` is short for `a { b {...} }`, so a body of bodies alone is one of labels."""
    inner = [(label, each) for label, value in outer or () for each in _bodies(value)]
    if inner and all(body is not None for _, body in inner):
        yield from (Block(name, label, body) for label, body in inner)
    else:
        yield Block(name, None, outer)


def _hcl_blocks(text: str, labelled: Sequence[Value]) -> list[Block]:
    return _blocks(text, tuple(map(str, labelled)))


def _problem(text: str) -> str:
    return body if isinstance(body := _parsed(text), str) else ""


OVERLOADS = (
    Overload("hclError(string) -> string", _problem),
    Overload("hclBlocks(string, list(string)) -> list(hcl.Block)", _hcl_blocks),
    Overload("<hcl.Block>.name() -> string", lambda block: block.name, cheap=True),
    Overload("<hcl.Block>.label() -> string", lambda block: block.label or "", cheap=True),
    Overload("<hcl.Block>.isBlock() -> bool", lambda block: block.body is not None, cheap=True),
    Overload("<hcl.Block>.attribute(string) -> optional(dyn)", Block.attribute, cheap=True),
)
