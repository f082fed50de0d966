"""The types of the names that rules can read, and of what `stack` gives."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, get_args

from plangate.model.resource import Operation, Options
from plangate.rules.expressions.environment import ENVIRONMENT
from plangate_cel.checker import Binding, Refinement, TypeChecker
from plangate_cel.checker.types import (
    BOOL,
    DYN,
    NUMBER,
    STRING,
    CelType,
    Field,
    Record,
    Vocabulary,
    contents,
    of_record,
    of_text,
    simple,
    union,
)

from .catalog import Catalog
from .shapes import one_of

_INDEX = "stack.Index"
_Refined = tuple[CelType, Sequence[tuple[CelType, CelType]]]


def params_type(defaults: Mapping[str, Any]) -> CelType:
    fields = {name: Field(_type_of(default)) for name, default in defaults.items()}
    return of_record(Record("params", lambda: fields, noun="parameter"))


def _type_of(default: Any) -> CelType:
    """As wide as an override may be."""
    match default:
        case bool():
            return BOOL
        case int() | float():
            return NUMBER
        case str():
            return STRING
        case list() | tuple():
            return simple("list", union(map(_type_of, default)) or DYN)
        case dict():
            return simple("map", STRING, union(map(_type_of, default.values())) or DYN)
    return DYN


class Names:
    """`looked_up` collects the tokens and globs that expressions ask `stack` for."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._token = of_text(Vocabulary(catalog.objection))
        self._resource = cache(self._resource_with)
        self.looked_up: set[str] = set()
        refinements: dict[str, Refinement] = {
            "ofType": lambda given: self._look_up("list", given, 1),
            "@dependencies": lambda given: self._look_up("list", given, 2),
            "@index": lambda given: self._look_up(_INDEX, given, 2),
            "get": lambda given: (simple("list", contents(given[0], _INDEX)), ()),
            "duplicateOf": lambda given: (simple("optional", contents(given[0], _INDEX)), ()),
        }
        self.checker = TypeChecker(ENVIRONMENT, refinements)

    def scope(self, inputs: CelType, params: CelType) -> dict[str, Binding]:
        return {
            "self": Binding(inputs),
            "oldSelf": Binding(simple("optional", inputs)),
            "resource": Binding(self._resource(inputs)),
            "params": Binding(params),
            "stack": Binding(simple("stack")),
        }

    def _look_up(self, container: str, arguments: Sequence[CelType], position: int) -> _Refined:
        types = arguments[position]
        named = union([contents(types, "list"), tuple(s for s in types if s.kind != "list")])
        patterns = [shape.text for shape in named if shape.text is not None]
        self.looked_up.update(patterns)
        inputs = self._catalog.inputs_of_any(patterns) if len(patterns) == len(named) else DYN
        return simple(container, self._resource(inputs)), [(self._token, named)]

    def _resource_with(self, inputs: CelType) -> CelType:
        options = {name: Field(_type_of(each)) for name, each in Options().as_mapping().items()}
        fields = {
            **dict.fromkeys(("id", "name", "stack", "project"), Field(STRING)),
            "type": Field(self._token),
            "op": Field(one_of([*get_args(Operation), "read"], is_certain=True)),
            "options": Field(of_record(Record("resource.options", lambda: options))),
            "inputs": Field(inputs),
            "providerId": Field(STRING, required=False),
        }
        return of_record(Record("a resource", lambda: fields))
