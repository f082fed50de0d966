"""The Kubernetes objects that a run could not check, by reason."""

from collections import Counter

from plangate.model.resource import Unchecked

from .kinds import Kind
from .nearest import listed

NO_SCHEMA = "no-schema"
UNSERVED = "unserved-kind"
NOT_APPLIED = "policy-not-applied"

_MOST_NAMED = 20
_MESSAGES = {
    NO_SCHEMA: "Custom resources with no schema were not validated: {}. "
    "Pass their CRDs with --crds.",
    UNSERVED: "Objects of a kind that Kubernetes does not serve were not validated, and rules and "
    "admission policies may have missed them: {}. Check their kind and apiVersion.",
    NOT_APPLIED: "Admission policies and bindings among the scanned objects were not applied: {}. "
    "Pass their files with --rules to apply them.",
}
# The rules that each gap may have kept from a finding. A misspelt kind escapes all of them.
_RULES = {NO_SCHEMA: "crd-*", UNSERVED: "", NOT_APPLIED: "ValidatingAdmissionPolicy"}


class Gaps:
    """Counts objects by reason, and keeps their names for the message."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[str]] = {reason: Counter() for reason in _MESSAGES}

    def add(self, reason: str, name: str) -> None:
        self._counts[reason][name] += 1

    def add_kind(self, reason: str, kind: Kind) -> None:
        self.add(reason, f"{kind.name} ({kind.api_version})")

    def unchecked(self) -> list[Unchecked]:
        return [_gap(reason, names) for reason, names in self._counts.items() if names]


def _gap(reason: str, names: Counter[str]) -> Unchecked:
    message = _MESSAGES[reason].format(listed(set(names), _MOST_NAMED))
    return Unchecked(reason, names.total(), message, rule=_RULES[reason], types=("kubernetes:*",))
