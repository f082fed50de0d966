"""The dialect of CEL that rules are written in."""

from plangate.rules.functions import MACROS, OVERLOADS
from plangate.rules.functions.secrets import ITEM_PATH
from plangate_cel import Environment

__all__ = ["ENVIRONMENT", "ITEM_NAMES", "ITEM_PATH", "NAMES"]

NAMES = ("self", "oldSelf", "resource", "params", "variables", "stack")
ITEM_NAMES = ("item", "key", ITEM_PATH)

ENVIRONMENT = Environment(
    functions=OVERLOADS,
    macros=MACROS,
    mixed_arithmetic=True,
    narrow_unknowns=True,
)
