"""Showing a lesser finding under a worse one on the same field, for reports that people read."""

from collections.abc import Sequence

from plangate.model.finding import SEVERITIES, Finding


def fold(findings: Sequence[Finding]) -> list[tuple[Finding, list[Finding]]]:
    """The findings to show, in their order, each with the lesser ones that it stands for.

    Only violations fold, and one that blocks is always shown itself.
    """
    worst: dict[object, Finding] = {}
    for finding in findings:
        if finding.status == "violation" and finding.path:
            field = finding.resource, finding.path
            worst[field] = max(worst.get(field, finding), finding, key=_rank)
    shown = []
    lesser: dict[object, list[Finding]] = {field: [] for field in worst}
    for finding in findings:
        field = finding.resource, finding.path
        head = worst.get(field) if finding.status == "violation" else None
        if head and not finding.blocking and _rank(finding) < _rank(head):
            lesser[field].append(finding)
        else:
            shown.append((finding, lesser[field] if finding is head else []))
    return shown


def _rank(finding: Finding) -> tuple[bool, int]:
    return finding.blocking, SEVERITIES.index(finding.severity)
