"""Stopping a rule that passes the cost limit again and again."""

from collections import Counter

from .resource import Unchecked
from .wording import counted

MOST_OVERRUNS = 3


class Overruns:
    """One scan's count of cost overruns, by rule id.

    Each overrun takes seconds, so after a few the rule is stopped. The gap that this leaves
    always blocks, or the order of the resources could decide whether a scan passes.
    """

    def __init__(self) -> None:
        self._overruns: Counter[str] = Counter()
        self._skipped: Counter[str] = Counter()
        self.stopped: set[str] = set()

    def record(self, rule: str) -> None:
        self._overruns[rule] += 1
        if self._overruns[rule] >= MOST_OVERRUNS:
            self.stopped.add(rule)
            self.skip(rule)

    def skip(self, rule: str) -> None:
        """Count a resource that a stopped rule did not check."""
        self._skipped[rule] += 1

    def gaps(self) -> list[Unchecked]:
        return [
            Unchecked("cost-limit", count, _message(rule, count), blocking=True, rule=rule)
            for rule, count in sorted(self._skipped.items())
        ]


def _message(rule: str, count: int) -> str:
    return (
        f"{rule} passed the cost limit {MOST_OVERRUNS} times and was stopped, which left"
        f" {counted(count, 'resource')} unchecked. Make its expression cheaper."
    )
