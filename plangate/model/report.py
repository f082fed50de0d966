"""The outcome of a scan, from which every output format is written."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from .finding import STATUSES, Finding, RuleInfo
from .resource import Resource, Unchecked


class Difference(Struct, frozen=True):
    """An expression on which cel-python disagrees. The values hold no secret."""

    rule: str
    resource: str
    expression: str
    ours: str
    theirs: str


class CrossCheck(Struct, frozen=True):
    agreed: int
    skipped: int
    differences: Sequence[Difference]


class Report(Struct, frozen=True, kw_only=True):
    """
    findings: judged by the gate, in a fixed order.
    resources: how many distinct resources the inputs show existing afterwards.
    rules: those that ran, by id, with the config's enforcement and parameters.
    matched: by rule id, the resources that it ran on. A rule that matched none may be left out.
    notes: sentences for people, such as "a waiver matches nothing". They never block.
    failures: for each input written by a failed run, why. The verdict is then no pass.
    """

    findings: Sequence[Finding] = ()
    resources: int = 0
    unchecked: Sequence[Unchecked] = ()
    rules: Mapping[str, RuleInfo] = {}
    matched: Mapping[str, Sequence[Resource]] = {}
    files: Sequence[str] = ()
    skipped_files: int = 0
    notes: Sequence[str] = ()
    failures: Sequence[str] = ()
    cross_check: CrossCheck | None = None

    @property
    def passed(self) -> bool:
        blocked = any(finding.blocking for finding in self.findings)
        return not (blocked or self.failures or any(gap.blocking for gap in self.unchecked))

    @property
    def summary(self) -> dict[str, int]:
        statuses = [finding.status for finding in self.findings]
        return {"resources": self.resources} | {each: statuses.count(each) for each in STATUSES}
