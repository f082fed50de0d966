"""For macros that ask about a field rather than its value: taking a field access apart."""

from plangate_cel.macros import MacroError
from plangate_cel.tree import Call, Collection, Entry, Index, Literal, Name, Node, Select

# The name in scope of the path of `item`. No identifier can spell it.
ITEM_PATH = "@itemPath"


def global_name(call: Call, name: str) -> Name:
    """With the dot that keeps a loop variable of the same name from hiding it."""
    return Name(call.start, call.end, f".{name}")


def listed(call: Call, *members: Node) -> Collection:
    """In a list, an unknown reaches the function rather than deciding the call."""
    entries = tuple(Entry(None, member, False) for member in members)
    return Collection(call.start, call.end, False, entries)


def take_apart(access: Node) -> tuple[Node | None, Node, list[Node]]:
    """`peer.inputs.a[k]` gives `peer`, `peer.inputs` and the keys; `x.a` gives None, `x`, a key."""
    keys: list[Node] = []
    while isinstance(access, Select | Index):
        if isinstance(access, Index):
            keys.insert(0, access.key)
        elif access.field == "inputs" and _may_be_resource(access.operand):
            return access.operand, access, keys
        else:
            keys.insert(0, Literal(access.start, access.end, access.field))
        access = access.operand
    return None, access, keys


def _may_be_resource(node: Node) -> bool:
    """Not `self` or a part of it, which may well have a property named `inputs`."""
    while isinstance(node, Select | Index):
        node = node.operand
    return not (isinstance(node, Name) and node.name in ("self", "item", "oldSelf"))


def require(is_well_formed: bool, *forms: str) -> None:
    if not is_well_formed:
        raise MacroError(f"write {' or '.join(forms)}")
