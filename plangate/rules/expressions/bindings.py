"""The names that a rule's expressions can read."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from plangate.model.paths import FieldPath, value_or_unknown_at
from plangate.model.resource import Resource
from plangate.model.unknowns import NOT_TOLD
from plangate.rules.stack.resource_value import ResourceValue
from plangate.rules.stack.stack_value import StackValue
from plangate_cel import EvalError, Optional, Unknown
from plangate_cel.values import NONE

from .compiled import CompiledRule, Expression
from .environment import ITEM_PATH

Bindings: TypeAlias = dict[str, Any]


class Variables(dict[str, Any]):
    """Each is evaluated on first use: once for the resource, or for each item if it reads one."""

    __slots__ = ("_errors", "_of_resource", "_scope", "expressions")

    def __init__(
        self,
        expressions: Mapping[str, Expression],
        scope: Bindings,
        of_resource: "Variables | None",
    ) -> None:
        self.expressions = expressions
        self._scope = scope
        self._of_resource = of_resource
        self._errors: dict[str, EvalError] = {}

    def __missing__(self, name: str) -> Any:
        expression = self.expressions[name]
        if self._of_resource is not None and not expression.reads_item:
            return self._of_resource[name]
        # A copy, since a scope that held this object would be a cycle for the collector.
        scope = {**self._scope, "variables": self}
        value = self._errors.get(name) or expression.program.outcome(scope)
        if isinstance(value, EvalError):
            self._errors[name] = value
            raise type(value)(f"variables.{name}: {value}")
        self[name] = value
        return value

    def __contains__(self, name: object) -> bool:
        return name in self.expressions

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self.expressions else default


def resource_scope(
    rule: CompiledRule, params: Mapping[str, Any], resource: Resource, stack: StackValue
) -> Bindings:
    """Holds no secret if `stack` is masked."""
    inputs = resource.inputs.masked if stack.masked else resource.inputs
    scope = {"self": inputs.values, "params": params, "stack": stack}
    if "resource" in rule.names:
        scope["resource"] = ResourceValue(resource, stack.masked)
    if "oldSelf" in rule.names and resource.op is None:
        scope["oldSelf"] = Unknown("oldSelf", NOT_TOLD)
    elif "oldSelf" in rule.names:
        old = resource.old
        scope["oldSelf"] = Optional((old.masked if stack.masked else old).values) if old else NONE
    if rule.variables:
        return {**scope, "variables": Variables(rule.variables, scope, None)}
    return scope


def item_scope(scope: Bindings, path: FieldPath, item: Any, key: Any) -> Bindings:
    scope = {**scope, "item": item, "key": key, ITEM_PATH: path}
    if (variables := scope.get("variables")) is None:
        return scope
    return {**scope, "variables": Variables(variables.expressions, scope, variables)}


def masked_item_scope(masked: Bindings, path: FieldPath) -> Bindings:
    container = value_or_unknown_at(masked["self"], path[:-1])
    key = container if isinstance(container, Unknown) else path[-1]
    return item_scope(masked, path, value_or_unknown_at(masked["self"], path), key)
