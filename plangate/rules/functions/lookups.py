"""The functions and macros that reach other resources of the stack."""

from collections.abc import Sequence

from plangate.rules.stack.index import Index
from plangate.rules.stack.keys import Link
from plangate.rules.stack.resource_value import ResourceValue
from plangate.rules.stack.stack_value import StackValue, Types
from plangate_cel import CompileError, EvalError, Overload, Unknown
from plangate_cel.access import Step
from plangate_cel.budget import DEFAULT_COST_LIMIT, BudgetExhausted, meter
from plangate_cel.compiler import Compiler
from plangate_cel.macros import Macro, MacroError
from plangate_cel.tree import Call, Conditional, Literal, Loop, Name, Node
from plangate_cel.unknowns import PartialList, depends_on
from plangate_cel.values import Opaque, Value, kind_of

from .fields import global_name, listed, require, take_apart

_RESOURCE = "map(string, dyn)"


def _types(types: Value) -> Types:
    if type(types) is str:
        return (types,)
    if not {str}.issuperset(map(type, types)):
        raise EvalError("types must be known text: tokens or globs")
    return tuple(types)


class _Indexer(Opaque):
    """The expressions of one `indexBy`. They read one resource alone, so they run once for each."""

    kind = "stack.Indexer"

    def __init__(self, variable: str, condition: Node | None, key: Node, is_plural: bool) -> None:
        self._variable = variable
        self._condition = condition and self._compile(condition)
        self._key = self._compile(key)
        self._is_plural = is_plural

    def _compile(self, node: Node) -> Step:
        from plangate.rules.expressions.environment import ENVIRONMENT

        try:
            return Compiler(ENVIRONMENT, "", (self._variable, "stack"), True).compile(node)
        except CompileError as error:
            is_scope = error.message.startswith("unknown variable")
            hint = f" (an index reads only '{self._variable}')" if is_scope else ""
            raise MacroError(error.message + hint) from None

    def index(self, stack: StackValue, types: Value) -> Index:
        name = self, _types(types)
        if name not in stack.indexes:
            stack.indexes[name] = self._build(stack, name[1])
        return stack.indexes[name]

    def _build(self, stack: StackValue, types: Types) -> Index:
        """Each resource has a budget of its own, so that a large stack does not pass the limit."""
        index, budget = Index(stack.stack.complete), meter.budget
        outer = budget.left
        for view in stack.visible(types):
            budget.left = DEFAULT_COST_LIMIT
            try:
                self._add(index, view, {self._variable: view, "stack": stack})
            except (EvalError, BudgetExhausted) as error:
                budget.left = DEFAULT_COST_LIMIT
                index.add_failed(view, str(error) or "its key exceeds the cost limit")
        budget.left = outer
        return index

    def _add(self, index: Index, view: ResourceValue, scope: dict[str, Value]) -> None:
        belongs = self._condition(scope) if self._condition else True
        if belongs is False:
            return
        if belongs is not True and not isinstance(belongs, Unknown):
            raise EvalError(f"the condition of an index must be a bool, not {kind_of(belongs)}")
        key = self._key(scope)
        for each in _members(key) if self._is_plural else (key,):
            index.add(view, each, None if belongs is True else belongs)


def _members(keys: Value) -> Sequence[Value]:
    if isinstance(keys, Unknown):
        return [*(keys.known if isinstance(keys, PartialList) else ()), depends_on(keys)]
    if not isinstance(keys, list):
        raise EvalError(f"indexByEach() needs a list of keys, not {kind_of(keys)}")
    return keys


def _expand_index(call: Call) -> Node:
    forms = (f"{call.name}(types, variable, {rest})" for rest in ("key", "condition, key"))
    require(len(call.arguments) in (3, 4) and isinstance(call.arguments[1], Name), *forms)
    types, variable, *conditions, key = call.arguments
    assert isinstance(variable, Name)
    condition = conditions[0] if conditions else None
    span, stack = (call.start, call.end), global_name(call, "stack")
    indexer = _Indexer(variable.name, condition, key, call.name == "indexByEach")
    # This loop never runs. It keeps the expressions in the tree, for the type checker.
    peers = Call(*span, "ofType", (types,), stack, call.name_start)
    loop = Loop(*span, "map", peers, (variable.name,), condition, key)
    checked = Conditional(*span, Literal(*span, False), loop, listed(call))
    return call._replace(name="@index", arguments=(Literal(*span, indexer), stack, types, checked))


def _expand_dependencies(call: Call) -> Node:
    forms = "dependenciesOf(self.field, types)", "dependenciesOf(other.inputs.field, types)"
    require(len(call.arguments) == 2, *forms)
    access, types = call.arguments
    owner, root, keys = take_apart(access)
    is_own = isinstance(root, Name) and root.name == "self"
    require(bool(keys) and (is_own or owner is not None), *forms)
    way = listed(call, access, owner or global_name(call, "resource"), keys[0])
    return call._replace(name="@dependencies", arguments=(global_name(call, "stack"), way, types))


def _dependencies(stack: StackValue, way: Sequence[Value], types: Value) -> Value:
    _, view, field = way
    if isinstance(view, Unknown) or isinstance(field, Unknown):
        return depends_on(view, field)
    if not isinstance(view, ResourceValue):
        raise EvalError("dependenciesOf() needs a field of a resource's inputs")
    return stack.dependencies(view.resource, field, _types(types))


def _overload(signature: str, run: Value) -> Overload:
    return Overload(signature, run, sees_unknowns=True, cheap=True)


def _of_type(stack: StackValue, types: Value) -> Value:
    return stack.of_type(_types(types))


def _index(indexer: _Indexer, stack: StackValue, types: Value, _: Value) -> Index:
    return indexer.index(stack, types)


MACROS: dict[str, Macro] = {
    "indexBy": _expand_index,
    "indexByEach": _expand_index,
    "dependenciesOf": _expand_dependencies,
}
OVERLOADS = (
    *(
        _overload(signature, run)
        for types in ("string", "list(string)")
        for signature, run in (
            (f"<stack>.ofType({types}) -> list({_RESOURCE})", _of_type),
            (f"@dependencies(stack, list(dyn), {types}) -> list({_RESOURCE})", _dependencies),
            (f"@index(dyn, stack, {types}, list(dyn)) -> stack.Index", _index),
        )
    ),
    *(
        _overload(signature, run)
        for key in ("unknown", "A")
        for signature, run in (
            (f"<stack.Index>.has({key}) -> bool", Index.has),
            (f"<stack.Index>.get({key}) -> list({_RESOURCE})", Index.get),
            (f"link({key}, unknown) -> stack.Link", Link),
            (f"link({key}, list({_RESOURCE})) -> stack.Link", Link),
        )
    ),
    _overload(
        f"<stack.Index>.duplicateOf({_RESOURCE}) -> optional({_RESOURCE})", Index.duplicate_of
    ),
)
