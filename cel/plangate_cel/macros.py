"""Calls that are syntax rather than functions, expanded as they are parsed."""

from collections.abc import Callable

from .tree import Bind, Call, Has, Loop, Name, Node, Select, dotted_name

Macro = Callable[[Call], Node]


class MacroError(Exception):
    """A macro written with the wrong arguments."""


# By macro and argument count, what each argument is: a variable, the predicate or the transform.
_LOOP_SHAPES = {
    "all": ("vp", "vvp"),
    "exists": ("vp", "vvp"),
    "exists_one": ("vp", "vvp"),
    "existsOne": ("vp", "vvp"),
    "filter": ("vp",),
    "map": ("vt", "vpt"),
    "transformList": ("vvt", "vvpt"),
    "transformMap": ("vvt", "vvpt"),
    "transformMapEntry": ("vvt", "vvpt"),
    "sortBy": ("vt",),
    "optMap": ("vt",),
    "optFlatMap": ("vt",),
}
_ROLES = {"v": "variable", "p": "condition", "t": "result"}
LOOP_MACROS = tuple(_LOOP_SHAPES)


def expand(call: Call) -> Node:
    if call.target is None:
        return _has(call) if call.name == "has" else call
    if call.name in _LOOP_SHAPES:
        return _loop(call, call.target)
    if call.name == "bind" and dotted_name(call.target) == ["cel"]:
        return _bind(call)
    return call


def _has(call: Call) -> Has:
    match call.arguments:
        case (Select(optional=False) as select,):
            return Has(call.start, call.end, select)
    raise MacroError("has() takes one field selection, as in has(self.name)")


def _bind(call: Call) -> Bind:
    match call.arguments:
        case (variable, value, body):
            return Bind(call.start, call.end, _variable(call, variable), value, body)
    raise MacroError("write cel.bind(variable, value, result)")


def _loop(call: Call, target: Node) -> Loop:
    shapes = _LOOP_SHAPES[call.name]
    shape = next((each for each in shapes if len(each) == len(call.arguments)), None)
    if shape is None:
        forms = (f"{call.name}({', '.join(_ROLES[role] for role in each)})" for each in shapes)
        raise MacroError(f"write {' or '.join(forms)}")
    variables = tuple(_variable(call, each) for each in call.arguments[: shape.count("v")])
    if len(set(variables)) < len(variables):
        raise MacroError(f"the two variables of {call.name}() need different names")
    parts = dict(zip(shape, call.arguments, strict=True))
    return Loop(call.start, call.end, call.name, target, variables, parts.get("p"), parts.get("t"))


def _variable(call: Call, argument: Node) -> str:
    if not isinstance(argument, Name) or argument.name.startswith("."):
        raise MacroError(f"{call.name}() needs a plain name for its variable")
    return argument.name
