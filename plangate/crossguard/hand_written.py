"""Policies written with `pulumi_policy`. The one module that uses that package's private names.

Its servicer decodes a resource again for every policy, drops its secret marks and gives up on a
policy at the first unknown. So it runs only these policies, and not plangate's rules.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from pulumi_policy import EnforcementLevel, Policy

from plangate.model.errors import InputError
from plangate.version import VERSION

try:
    from pulumi_policy.policy import _PolicyAnalyzerServicer
except ImportError as error:
    raise ImportError(
        f"plangate {VERSION} does not work with this pulumi-policy; install pulumi-policy 1.21"
    ) from error


def stock_servicer(
    name: str, version: str, policies: Sequence[Policy], rule_ids: Iterable[str]
) -> Any:
    """Raises `InputError` for what is no policy, or has the name of another or of a rule."""
    for policy in policies:
        if not isinstance(policy, Policy):
            raise InputError(f"policies: a {type(policy).__name__} is not a pulumi_policy policy")
    names = Counter([*rule_ids, *(policy.name for policy in policies)])
    for taken in (each for each, count in names.items() if count > 1):
        raise InputError(f"policies: the name '{taken}' is already used in this pack")
    return _PolicyAnalyzerServicer(name, version, list(policies), EnforcementLevel.ADVISORY)
