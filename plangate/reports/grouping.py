"""Which findings a report for people shows in full, and which it sums up."""

from collections.abc import Sequence
from typing import NamedTuple

from plangate.model.finding import Finding
from plangate.model.report import Report

from .folding import fold

_MOST_APART = 3


class Entry(NamedTuple):
    """A finding to show.

    lesser: those on the same field that it stands for. others: more of the same rule.
    """

    finding: Finding
    lesser: Sequence[Finding] = ()
    others: Sequence[Finding] = ()


class Sections(NamedTuple):
    """A report's findings. Unless it is verbose, those in the baseline are only counted."""

    waived: list[Entry]
    warnings: list[Entry]
    blocking: list[Entry]


def sections(report: Report) -> Sections:
    findings = report.findings
    if not report.verbose:
        findings = [each for each in findings if not (each.waiver and each.waiver.from_baseline)]
    entries = (
        [Entry(each) for each in findings]
        if report.verbose
        else [Entry(*each) for each in fold(findings)]
    )
    waived = [each for each in entries if each.finding.waiver]
    warnings = [each for each in entries if not (each.finding.waiver or each.finding.blocking)]
    if not report.verbose:
        waived, warnings = _grouped(waived, 1), _grouped(warnings, _MOST_APART)
    return Sections(waived, warnings, [each for each in entries if each.finding.blocking])


def _grouped(entries: list[Entry], most_apart: int) -> list[Entry]:
    """Like findings become one entry where there are many. Those come first."""
    groups: dict[object, list[Entry]] = {}
    for entry in entries:
        groups.setdefault(_likeness(entry.finding), []).append(entry)
    large = [group for group in groups.values() if len(group) > most_apart]
    merged = [
        Entry(
            group[0].finding,
            [each for entry in group for each in entry.lesser],
            [entry.finding for entry in group[1:]],
        )
        for group in large
    ]
    return merged + [each for each in entries if len(groups[_likeness(each.finding)]) <= most_apart]


def _likeness(finding: Finding) -> object:
    return finding.rule, finding.status, finding.severity, finding.waiver, finding.expired_waiver
