"""Evaluating an expression again on cel-python, an engine that shares no code with this one."""

import logging
import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from .errors import CelError, CostLimitError, EvalError
from .lexer import tokenize
from .library.regex import matches
from .program import Bindings, Program
from .tree import Bind, Call, Collection, Index, Loop, Node, Select, children, walk
from .values import CustomConcat, CustomEquality, Value, adopt, kind_of

_MACROS = frozenset({"all", "exists", "exists_one", "filter", "map"})
_FUNCTIONS = frozenset({
    "bool", "bytes", "contains", "double", "duration", "endsWith", "getDate", "getDayOfMonth",
    "getDayOfWeek", "getDayOfYear", "getFullYear", "getHours", "getMilliseconds", "getMinutes",
    "getMonth", "getSeconds", "int", "matches", "size", "startsWith", "string", "timestamp",
    "type", "uint",
})  # fmt: skip
_SCALAR_CLASSES = {
    "bool": "BoolType",
    "bytes": "BytesType",
    "double": "DoubleType",
    "int": "IntType",
    "string": "StringType",
    "uint": "UintType",
}
# cel-python has no cost limit of its own, and takes some seconds for this many steps.
_MOST_STEPS = 200_000
_SHOWN_LENGTH = 200
_ERROR = "an error"


class Disagreement(NamedTuple):
    """The two results as text. They may hold anything that the expression read."""

    ours: str
    theirs: str


class _Unsupported(Exception):
    """cel-python cannot be asked about this."""


class SecondOpinion:
    """Counts the evaluations on which cel-python `agreed` or `differed`, and those `skipped`."""

    def __init__(self) -> None:
        try:
            import celpy
        except ImportError:
            message = "a cross-check needs cel-python: pip install 'plangate[cel-python]'"
            raise CelError(message) from None
        logging.getLogger("celpy").addHandler(logging.NullHandler())
        self._celpy: Any = celpy
        self._environment: Any = celpy.Environment()
        self._runners: dict[Program, Any] = {}
        self.agreed = self.differed = self.skipped = 0

    def check(self, program: Program, bindings: Bindings, outcome: Value) -> Disagreement | None:
        """`outcome` is what `program` gave on `bindings`: its value or its `EvalError`."""
        try:
            if isinstance(outcome, CostLimitError):
                raise _Unsupported
            ours = _ERROR if isinstance(outcome, EvalError) else _describe(outcome, kind_of)
            theirs = self._ask(program, bindings)
        except (_Unsupported, EvalError, RecursionError):
            self.skipped += 1
            return None
        if ours == theirs:
            self.agreed += 1
            return None
        self.differed += 1
        return Disagreement(ours[:_SHOWN_LENGTH], theirs[:_SHOWN_LENGTH])

    def _ask(self, program: Program, bindings: Bindings) -> str:
        if program not in self._runners:
            self._runners[program] = self._compile(program) if _is_supported(program) else None
        runner = self._runners[program]
        if runner is None:
            raise _Unsupported
        inputs = _Inputs(self._celpy.celtypes)
        activation = inputs.only(bindings, program.references)
        if _steps(program.tree, inputs.longest) > _MOST_STEPS:
            raise _Unsupported
        try:
            return _describe(runner.evaluate(activation), _their_kind)
        except Exception:  # it lets Python's own exceptions out for some CEL errors
            return _ERROR

    def _compile(self, program: Program) -> Any:
        try:
            tree = self._environment.compile(program.source)
            return self._environment.program(tree, functions={"matches": self._matches})
        except Exception:  # its grammar lacks parts of CEL's
            return None

    def _matches(self, text: str, pattern: str) -> Any:
        """Its own lets RE2 log a bad pattern, which may be a secret, to stderr."""
        try:
            return self._celpy.celtypes.BoolType(matches(text[:], pattern[:]))
        except (EvalError, TypeError, AttributeError):
            return self._celpy.CELEvalError("invalid pattern")


def _is_supported(program: Program) -> bool:
    environment = program.environment

    def supports(node: Node) -> bool:
        match node:
            case Call():
                name = environment.callee(node)[0]
                return name in _FUNCTIONS or name.endswith("_")
            case Loop():
                is_simple = len(node.variables) == 1 and not (node.predicate and node.transform)
                return node.macro in _MACROS and is_simple
            case Select() | Index():
                return not node.optional
            case Collection():
                return not any(entry.optional for entry in node.entries)
        return not isinstance(node, Bind)

    names = {token.value for token in tokenize(program.source) if token.kind == "name"}
    return names.isdisjoint(environment.macros) and all(map(supports, walk(program.tree)))


def _steps(node: Node, longest: int) -> int:
    """The work of an evaluation in which every macro runs over `longest` members."""
    if not isinstance(node, Loop):
        return 1 + sum(_steps(child, longest) for child in children(node))
    members, *bodies = (_steps(child, longest) for child in children(node))
    return members + longest * sum(bodies)


class _Inputs:
    """Copies bindings into cel-python's types, and notes the size of the longest container."""

    def __init__(self, celtypes: Any) -> None:
        self._types = celtypes
        self.longest = 1

    def only(self, mapping: Bindings, paths: Iterable[tuple[str, ...]]) -> dict[str, Any]:
        """Reads nothing beside `paths`, which may be unknown or costly to compute."""
        below: dict[str, list[tuple[str, ...]]] = {}
        for path in paths:
            below.setdefault(path[0], []).append(path[1:])
        return {
            key: self._part(mapping[key], rest) for key, rest in below.items() if key in mapping
        }

    def _part(self, value: Value, paths: list[tuple[str, ...]]) -> Any:
        if () in paths or not isinstance(value, Mapping):
            return self._whole(value)
        members = self.only(value, paths)
        return self._types.MapType({self._whole(key): each for key, each in members.items()})

    def _whole(self, value: Value) -> Any:
        kind = kind_of(value)
        if kind == "null":
            return None
        if kind in _SCALAR_CLASSES:
            try:
                return getattr(self._types, _SCALAR_CLASSES[kind])(value)
            except ValueError:  # an integer beyond 64 bits
                raise _Unsupported from None
        if kind not in ("list", "map") or isinstance(value, CustomEquality | CustomConcat):
            raise _Unsupported
        self.longest = max(self.longest, len(value))
        if kind == "list":
            return self._types.ListType(map(self._whole, value))
        return self._types.MapType({self._whole(k): self._whole(v) for k, v in value.items()})


def _their_kind(value: Value) -> str:
    """Its bools and uints are subclasses of int, and an error can be a member of a list."""
    return {"BoolType": "bool", "UintType": "uint"}.get(type(value).__name__) or kind_of(value)


def _describe(value: Value, kind_for: Callable[[Value], str]) -> str:
    """Text that is the same for the same CEL value, whichever engine made it."""
    match kind := kind_for(value):
        case "null":
            return kind
        case "bool":
            return "true" if value else "false"
        case "int" | "uint":
            return int.__repr__(value) + ("u" if kind == "uint" else "")
        case "double":
            return "NaN" if math.isnan(value) else float.__repr__(value)
        case "string" | "bytes":
            return str.__repr__(value) if kind == "string" else bytes.__repr__(value)
        case "timestamp" | "duration":
            return f"{kind}({adopt(value).nanos // 1000}us)"
        case "list":
            return f"[{', '.join(_describe(member, kind_for) for member in value)}]"
        case "map":
            pairs = (
                f"{_describe(k, kind_for)}: {_describe(v, kind_for)}" for k, v in value.items()
            )
            return f"{{{', '.join(sorted(pairs))}}}"
    raise _Unsupported
