"""A three-valued CEL engine that runs on plain Python data.

>>> compile("x.all(i, i > 0)").evaluate({"x": [1, 2]})
True
"""

from collections.abc import Collection
from functools import lru_cache

from .environment import Environment
from .errors import CelError, CompileError, CostLimitError, EvalError
from .functions import Overload
from .program import Program
from .unknowns import Unknown
from .values import Duration, Optional, Timestamp, Type, UInt

__all__ = [
    "CelError",
    "CompileError",
    "CostLimitError",
    "Duration",
    "Environment",
    "EvalError",
    "Optional",
    "Overload",
    "Program",
    "Timestamp",
    "Type",
    "UInt",
    "Unknown",
    "compile",
]


def compile(
    source: str,
    container: str = "",
    *,
    profile: str = "default",
    variables: Collection[str] | None = None,
    check: bool = True,
) -> Program:
    """Compile `source`, or raise `CompileError`. `Environment` and `Program` explain the rest."""
    return Program(source, _environment(profile, container), variables, check)


@lru_cache(maxsize=32)
def _environment(profile: str, container: str) -> Environment:
    return Environment(profile=profile, container=container)
