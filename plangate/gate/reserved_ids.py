"""The ids of built-in rules that a team's rule may not take.

They are those of version 0.1.0. A team may have used any other id before a built-in rule did.
"""

import os

_FILE = os.path.join(os.path.dirname(__file__), "reserved_ids.txt")


def replaceable(builtin_ids: set[str]) -> set[str]:
    """Those of the ids that are not reserved."""
    if not builtin_ids:
        return builtin_ids
    with open(_FILE, encoding="utf-8") as lines:
        return builtin_ids - set(lines.read().split())
