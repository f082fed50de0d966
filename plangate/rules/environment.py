"""The dialect of CEL that rules are written in."""

from plangate_cel import Environment

NAMES = ("self", "oldSelf", "resource", "params", "variables", "stack")
# No identifier can spell this one; it is there for macros.
ITEM_PATH = "@itemPath"
ITEM_NAMES = ("item", "key", ITEM_PATH)

ENVIRONMENT = Environment(mixed_arithmetic=True, narrow_unknowns=True)
