"""Configuration text in HCL 1 or its JSON form, as a list of top-level blocks."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from plangate_cel import EvalError, Optional, Overload
from plangate_cel.budget import spend, spend_on_text
from plangate_cel.values import NONE, Opaque, Value

if TYPE_CHECKING:
    from .hcl_syntax import Body

# Rules run one after another over a batch of resources, so the cache must hold a batch's texts.
_CACHE_SIZE = 4096


class Block(Opaque):
    """A block with its label, or with no `body` an attribute such as `name = "x"`."""

    __slots__ = ("body", "label", "name")
    kind = "hcl.Block"

    def __init__(self, name: str, label: str, body: "Body | None") -> None:
        self.name = name
        self.label = label
        self.body = body

    def __repr__(self) -> str:
        return f'{self.name} "{self.label}"' if self.label else self.name

    def attribute(self, name: str) -> Optional:
        written = self._written(name)
        return Optional(written[-1]) if written else NONE

    def members(self, name: str) -> list[Value]:
        members: list[Value] = []
        for each in self._written(name):
            members += each if type(each) is list else [each]
        return members

    def _written(self, name: str) -> list[Value]:
        """HCL's decoder takes a name in any case, and any number of times."""
        body, wanted = self.body or (), name.lower()
        spend(len(body))
        return [_plain(each) for key, each in body if key.lower() == wanted and each is not None]


def _plain(value: Value) -> Value:
    if not isinstance(value, (tuple, list)):
        return value
    spend(len(value))
    if isinstance(value, list):
        return list(map(_plain, value))
    return {key: _plain(member) for key, member in value}


@lru_cache(maxsize=_CACHE_SIZE)
def _parsed(text: str) -> "Body | str":
    """The body, or why the text does not parse."""
    from .hcl_syntax import HclError, parse

    try:
        return parse(text)
    except HclError as error:
        return str(error)


@lru_cache(maxsize=_CACHE_SIZE)
def _top_level_blocks(text: str, labelled: tuple[str, ...]) -> list[Block]:
    body = _parsed(text)
    if isinstance(body, str):
        raise EvalError(f"hclBlocks: {body}")
    return _blocks_in(body, labelled)


def _blocks_in(body: "Body", labelled: tuple[str, ...]) -> list[Block]:
    from .hcl_syntax import Labels

    blocks: list[Block] = []
    is_json = isinstance(body, Labels)
    for name, value in body:
        if name in labelled or (isinstance(value, Labels) and not is_json):
            blocks += (block for each in _bodies(value) for block in _labelled(name, each))
        else:
            blocks += (Block(name, "", each) for each in _bodies(value) or [None])
    return blocks


def _bodies(value: Value) -> "list[Body | None]":
    members = value if type(value) is list else [value]
    return [each if isinstance(each, tuple) else None for each in members]


def _labelled(name: str, outer: "Body | None") -> Iterator[Block]:
    from .hcl_syntax import Labels

    entries = outer if isinstance(outer, Labels) else ()
    inner = [(label, each) for label, value in entries for each in _bodies(value)]
    if inner and all(body is not None for _, body in inner):
        yield from (Block(name, label, body) for label, body in inner)
    else:
        yield Block(name, "", outer)


def _block_names(function: str, names: Sequence[Value]) -> tuple[str, ...]:
    if not {str}.issuperset(map(type, names)):
        raise EvalError(f"{function}() needs the names of blocks as known text")
    return tuple(names)


def _hcl_blocks(text: str, labelled: Sequence[Value]) -> list[Block]:
    spend_on_text(len(text))
    return _top_level_blocks(text, _block_names("hclBlocks", labelled))


def _nested_blocks(block: Block, labelled: Sequence[Value]) -> list[Block]:
    nested = _blocks_in(block.body or (), _block_names("blocks", labelled))
    spend(len(nested))
    return nested


def _problem(text: str) -> str:
    spend_on_text(len(text))
    return body if isinstance(body := _parsed(text), str) else ""


OVERLOADS = (
    Overload("hclError(string) -> string", _problem, cheap=True),
    Overload(
        "hclBlocks(string, list(string)) -> list(hcl.Block)",
        _hcl_blocks,
        sees_unknowns=True,
        cheap=True,
    ),
    Overload("<hcl.Block>.blocks(list(string)) -> list(hcl.Block)", _nested_blocks, cheap=True),
    Overload("<hcl.Block>.name() -> string", lambda block: block.name, cheap=True),
    Overload("<hcl.Block>.label() -> string", lambda block: block.label, cheap=True),
    Overload("<hcl.Block>.isBlock() -> bool", lambda block: block.body is not None, cheap=True),
    Overload("<hcl.Block>.attribute(string) -> optional(dyn)", Block.attribute, cheap=True),
    Overload("<hcl.Block>.members(string) -> list(dyn)", Block.members, cheap=True),
)
