"""The functions that rules have beyond CEL's. `docs/rule-functions.md` describes each.

A name that starts with `@` cannot be written in a rule: a macro expands to it.
"""

from plangate_cel.macros import Macro

from . import hcl, lookups, ports, ranges, secrets, values

_MODULES = (values, secrets, ranges, ports, hcl, lookups)

OVERLOADS = tuple(overload for module in _MODULES for overload in module.OVERLOADS)
MACROS: dict[str, Macro] = {**secrets.MACROS, **lookups.MACROS}
