"""`names`, `linked` and `anyLinked`: a field of one resource that refers to another."""

from collections.abc import Sequence
from functools import partial

from plangate.rules.stack.naming import Field, FieldIndex, NameIndex, Names, names_resource
from plangate.rules.stack.resource_value import ResourceValue
from plangate.rules.stack.stack_value import StackValue, Types
from plangate_cel import Environment, EvalError, Overload, Unknown
from plangate_cel.macros import Macro, MacroError
from plangate_cel.tree import Call, Literal, Logic, Loop, Name, Node, walk
from plangate_cel.unknowns import depends_on
from plangate_cel.values import Opaque, Value

from .fields import ITEM_PATH, global_name, listed, require, take_apart
from .per_resource import PerResource, types_in, unmetered

_NAMES = "@names"
#: By the function that a macro expands to, which of its operands is the `field` of `names`.
FIELD_OPERAND = {_NAMES: slice(1, 2), "@named": slice(3, 4), "@naming": slice(0)}
_RESOURCES = "list(map(string, dyn))"


def _expand_names(call: Call) -> Node:
    """To `@names(stack, [value, owner, [inputs]], [target], [name], [family])`."""
    forms = "names(field, resource)", "names(field, resource, name[, types])"
    require(2 <= len(call.arguments) <= 4, *forms)
    field, target, *rest = call.arguments
    arguments = (
        global_name(call, "stack"),
        listed(call, field, *_holder(call, field)),
        listed(call, target),
        listed(call, *rest[:1]),
        listed(call, *rest[1:]),
    )
    return call._replace(name=_NAMES, arguments=arguments)


def _holder(call: Call, field: Node) -> tuple[Node, Node]:
    """The resource that the expression first reads, and a list that starts with the input."""
    own = global_name(call, "resource")
    for node in walk(field):
        owner, root, keys = take_apart(node)
        name = root.name if isinstance(root, Name) else None
        if keys and (owner is not None or name == "self"):
            return owner or own, listed(call, keys[0])
        if name == "item":
            return own, listed(call, global_name(call, ITEM_PATH), *keys[:1])
    raise MacroError("names() needs a field of self, of item or of a resource's inputs")


def _field(way: Sequence[Value]) -> Field:
    value, owner, inputs = way
    # The path of a subject's `self` item is empty, and the field's own first key follows it.
    keys = [key for each in inputs for key in (each if isinstance(each, tuple) else [each])]
    if not keys or not isinstance(keys[0], str):
        raise EvalError("names() needs a field whose top-level input is known")
    return Field(_resource(owner).resource, keys[0], Names.of(value))


def _resource(value: Value) -> ResourceValue:
    if not isinstance(value, ResourceValue):
        raise EvalError("names() needs a resource, such as `resource`")
    return value


def _family(family: Sequence[Value]) -> Types | None:
    return types_in(family[0]) if family else None


def _names(
    stack: StackValue, way: list[Value], targets: list[Value], name: Value, family: list[Value]
) -> bool | Unknown:
    if isinstance(way[1], Unknown) or isinstance(targets[0], Unknown):
        return depends_on(way[1], targets[0])
    target = _resource(targets[0]).resource
    types = _family(family) or (target.type,)
    return names_resource(stack, _field(way), target, Names.of(name), types)


class _Link(Opaque):
    """The side of one `anyLinked` that reads the other resources: their field, or their name."""

    kind = "stack.LinkSide"

    def __init__(self, side: PerResource) -> None:
        self._side = side

    def naming(
        self, stack: StackValue, types: Value, targets: list[Value], name: Value, family: Value
    ) -> Value:
        """The resources whose field might name the target."""
        if isinstance(targets[0], Unknown):
            return depends_on(targets[0])
        target = _resource(targets[0]).resource
        key = self, types_in(types), _family(family) or (target.type,)
        if key not in stack.indexes:
            with unmetered():
                stack.indexes[key] = FieldIndex(
                    stack, *key[1:], lambda each: _field(self._side(each, stack))
                )
        return stack.indexes[key].candidates(target, Names.of(name))

    def named(self, stack: StackValue, types: Value, way: list[Value], family: Value) -> Value:
        """The resources that the field might name."""
        if isinstance(way[1], Unknown):
            return depends_on(way[1])
        key = self, types_in(types)
        if key not in stack.indexes:
            with unmetered():
                stack.indexes[key] = NameIndex(
                    stack, key[1], lambda each: Names.of(self._side(each, stack))
                )
        return stack.indexes[key].candidates(stack, _field(way), _family(family))


def _expand_linked(environment: Environment, call: Call) -> Node:
    """To an `exists` or a `filter` over the few resources for which `names` might hold."""
    match call.arguments:
        case (types, Name(name=variable), Call(name="@names") as test, *rest) if len(rest) < 2:
            stack, way, targets, name, family = test.arguments
        case _:
            raise MacroError(f"write {call.name}(types, variable, names(...)[, condition])")
    span = call.start, call.end
    is_named = any(isinstance(each, Name) and each.name == variable for each in walk(targets))
    link = Literal(*span, _Link(PerResource(environment, variable, name if is_named else way)))
    own = (way, family) if is_named else (targets, name, family)
    candidates = call._replace(
        name="@named" if is_named else "@naming", arguments=(link, stack, types, *own)
    )
    body = Logic(*span, False, (test, *rest)) if rest else test
    macro = "exists" if call.name == "anyLinked" else "filter"
    return Loop(*span, macro, candidates, (variable,), body, None)


def macros(environment: Environment) -> dict[str, Macro]:
    expand_linked = partial(_expand_linked, environment)
    return {"names": _expand_names, "anyLinked": expand_linked, "linked": expand_linked}


OVERLOADS = tuple(
    Overload(signature, run, sees_unknowns=True, cheap=True)
    for signature, run in (
        (f"{_NAMES}(stack, list(dyn), list(dyn), list(dyn), list(dyn)) -> bool", _names),
        (
            f"@naming(dyn, stack, dyn, list(dyn), list(dyn), list(dyn)) -> {_RESOURCES}",
            _Link.naming,
        ),
        (f"@named(dyn, stack, dyn, list(dyn), list(dyn)) -> {_RESOURCES}", _Link.named),
    )
)
