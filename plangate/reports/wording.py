"""What several formats say, in the same words. Nothing here is escaped."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from plangate.model.finding import SEVERITIES, STATUSES, Finding, RuleInfo, Waiver
from plangate.model.report import Report


class Gap(NamedTuple):
    """Something that the scan did not see. `id` stands where a format wants a rule's id."""

    id: str
    title: str
    message: str
    blocking: bool


def gaps(report: Report) -> list[Gap]:
    failed = [Gap("failed-run", "Failed run", each, True) for each in report.failures]
    return failed + [
        Gap(f"unchecked-{each.reason}", "Not checked", each.message, each.blocking)
        for each in report.unchecked
    ]


def notes(report: Report) -> Iterator[str]:
    """Sentences for people that never block."""
    if report.skipped_files and not report.files:
        yield "Nothing was scanned: every file is unrelated."
    elif not (report.resources or report.unchecked or report.failures):
        yield "The stack is empty: the input shows no resources that exist afterwards."
    yield from report.notes


def remarks(report: Report) -> Iterator[str]:
    """The notes, and what the cross-check found."""
    yield from notes(report)
    if check := report.cross_check:
        yield (
            f"Cross-check with cel-python: {check.agreed:,} agreed, "
            f"{len(check.differences):,} differed, {check.skipped:,} skipped."
        )
        for each in check.differences:
            yield (
                f"The engines differ on {each.rule} for {each.resource}: {each.expression} "
                f"gives {each.ours} in plangate and {each.theirs} in cel-python."
            )


def verdict(report: Report) -> str:
    return "Passed" if report.passed else "Failed"


def tally(report: Report) -> str:
    """Such as `1 blocking; 2 violations, 1 waived in 12 resources from 2 files`."""
    summary = report.summary
    parts = []
    for status in filter(summary.get, STATUSES):
        is_noun = status in ("violation", "error")
        parts.append(
            counted(summary[status], status) if is_noun else f"{summary[status]:,} {status}"
        )
    found = ", ".join(parts) or "no findings"
    clauses = [f"{found} in {counted(report.resources, 'resource')}"]
    if files := report.files:
        clauses[0] += f" from {files[0] if len(files) == 1 else counted(len(files), 'file')}"
    if blocking := sum(each.blocking for each in report.findings):
        clauses.insert(0, f"{blocking:,} blocking")
    if report.failures:
        clauses.insert(0, f"{counted(len(report.failures), 'input')} from a failed run")
    if report.unchecked:
        clauses.append(f"{sum(each.count for each in report.unchecked):,} not checked")
    if report.skipped_files:
        clauses.append(f"{counted(report.skipped_files, 'unrelated file')} skipped")
    return "; ".join(clauses)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def worst_first(findings: Iterable[Finding]) -> list[Finding]:
    def rank(finding: Finding) -> tuple[bool, bool, int]:
        return not finding.blocking, finding.status == "waived", -SEVERITIES.index(finding.severity)

    return sorted(findings, key=rank)


def alerts(report: Report) -> list[Finding]:
    """The findings that are not waived, worst first."""
    return worst_first(each for each in report.findings if each.status != "waived")


def field(finding: Finding) -> str:
    """The path, with the offending value where it can be shown."""
    return " = ".join(filter(None, (finding.path, finding.value)))


def headline(finding: Finding) -> str:
    """The message, with what it is about."""
    kind = {"unknown": "Unknown: ", "error": "Error: "}.get(finding.status, "")
    subject = ", ".join(filter(None, (finding.resource.id, field(finding))))
    return f"{kind}{finding.message} ({subject})"


def how_to_fix(rule: RuleInfo) -> str:
    return (rule.fix or rule.description).strip()


def excuse(waiver: Waiver) -> str:
    reason = waiver.reason.strip()
    return f"{reason} (until {waiver.expires})" if waiver.expires else reason


def details(finding: Finding, rule: RuleInfo) -> Iterator[tuple[str, str]]:
    """Labelled lines that follow the message and the field."""
    for expression, value in finding.explanation:
        yield "because", f"{expression} is {value}"
    if finding.waiver:
        yield "waived", excuse(finding.waiver)
    elif finding.suggestion:
        yield "suggest", finding.suggestion
    if finding.status == "violation" and (fix := how_to_fix(rule)):
        yield "fix", " ".join(fix.split())
