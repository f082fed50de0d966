"""The names that a rule's expressions can read."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from plangate.model.paths import FieldPath
from plangate.model.resource import Resource
from plangate.model.unknowns import NOT_TOLD
from plangate_cel import EvalError, Optional, Unknown
from plangate_cel.values import NONE

from .compiled import CompiledRule, Expression
from .environment import ITEM_PATH
from .item_paths import item_at
from .stack import StackView
from .views import ResourceView

Scope: TypeAlias = dict[str, Any]


class Variables(Mapping[str, Any]):
    """Each is evaluated on first use: once for the resource, or for each item if it reads one."""

    __slots__ = ("_for_item", "_scope", "expressions", "for_resource")

    def __init__(
        self, expressions: Mapping[str, Expression], scope: Scope, for_resource: dict[str, Any]
    ) -> None:
        self.expressions = expressions
        self.for_resource = for_resource
        self._for_item: dict[str, Any] = {}
        self._scope = scope

    def __getitem__(self, name: str) -> Any:
        expression = self.expressions[name]
        values = self._for_item if expression.reads_item else self.for_resource
        if name not in values:
            try:
                values[name] = expression.program.evaluate_partial(self.scope())
            except EvalError as error:
                values[name] = type(error)(f"variables.{name}: {error}")
        if isinstance(value := values[name], EvalError):
            raise type(value)(*value.args)
        return value

    def scope(self) -> Scope:
        # A copy, since a scope that held this object would be a cycle for the collector.
        return {**self._scope, "variables": self}

    def __iter__(self) -> Iterator[str]:
        return iter(self.expressions)

    def __len__(self) -> int:
        return len(self.expressions)


def resource_scope(
    rule: CompiledRule, params: Mapping[str, Any], resource: Resource, stack: StackView
) -> Scope:
    """Holds no secret if `stack` is masked."""
    inputs = resource.inputs.masked if stack.masked else resource.inputs
    scope = {"self": inputs.values, "params": params, "stack": stack}
    if "resource" in rule.names:
        scope["resource"] = ResourceView(resource, stack.masked)
    if "oldSelf" in rule.names and resource.op is None:
        scope["oldSelf"] = Unknown("oldSelf", NOT_TOLD)
    elif "oldSelf" in rule.names:
        old = resource.old
        scope["oldSelf"] = Optional((old.masked if stack.masked else old).values) if old else NONE
    return Variables(rule.variables, scope, {}).scope() if rule.variables else scope


def item_scope(scope: Scope, path: FieldPath, item: Any, key: Any) -> Scope:
    scope = {**scope, "item": item, "key": key, ITEM_PATH: path}
    if (variables := scope.get("variables")) is None:
        return scope
    return Variables(variables.expressions, scope, variables.for_resource).scope()


def masked_item_scope(masked: Scope, path: FieldPath) -> Scope:
    container = item_at(masked["self"], path[:-1])
    key = container if isinstance(container, Unknown) else path[-1]
    return item_scope(masked, path, item_at(masked["self"], path), key)
