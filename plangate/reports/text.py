"""The report for people, as styled lines. `terminal` wraps and colours the same lines."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from plangate.model.finding import Finding, RuleInfo
from plangate.model.report import Report

from . import wording
from .escaping import printable
from .places import Places

_MOST_LISTED = 10
_SEVERITY_STYLES = {"critical": "bold red", "high": "red", "medium": "yellow", "low": "cyan"}
_MARGIN = 10


class Line(NamedTuple):
    """`label` stands in the margin, and `spans` beside it. Each is a text and its rich style."""

    label: tuple[str, str] = ("", "")
    spans: Sequence[tuple[str, str]] = ()


def render(report: Report, places: Places) -> str:
    return "".join(
        printable(line.label[0] + "".join([text for text, _ in line.spans])) + "\n"
        for line in lines(report, places)
    )


def lines(report: Report, places: Places) -> Iterator[Line]:
    """Users' text in them is not yet escaped."""
    for _, group in groupby(report.findings, lambda each: (each.file, each.resource.id)):
        yield from _resource(list(group), report, places)
        yield Line()
    for gap in wording.gaps(report):
        label = _label("FAIL", "bold red") if gap.blocking else _label("WARN", "bold yellow")
        yield Line(label, [(f"{gap.title}: ", "bold"), (gap.message, "")])
    for remark in wording.remarks(report):
        yield Line(_label("note", "cyan"), [(remark, "")])
    yield Line(_label("matched"), [(_coverage(report), "dim")])
    style = "bold green" if report.passed else "bold red"
    yield Line(_label(wording.verdict(report).upper(), style), [(wording.tally(report), "bold")])


def _label(word: str, style: str = "dim") -> tuple[str, str]:
    return f"{word:>{_MARGIN - 2}}  ", style


def _resource(findings: list[Finding], report: Report, places: Places) -> Iterator[Line]:
    resource = findings[0].resource
    title = [(resource.name or "(no name)", "bold"), (f"  {resource.type}", "cyan")]
    if len(report.files) != 1:
        title.append((f"  in {resource.file}", "dim"))
    yield Line(spans=title)
    yield Line(spans=[(resource.id, "dim")])
    for finding, following in zip(findings, [*findings[1:], None], strict=True):
        # One piece of advice serves a run of violations of one rule.
        is_repeated = following and (following.rule, following.status) == (
            finding.rule,
            "violation",
        )
        yield _heading(finding)
        for label, text, style in _body(finding, report.rules[finding.rule], places):
            if label != "fix" or not is_repeated:
                yield Line(_label(label), [(text, style)])


def _heading(finding: Finding) -> Line:
    if finding.waiver:
        label, status = _label("WAIVED", "bold blue"), finding.waiver.status
    else:
        label = _label("FAIL", "bold red") if finding.blocking else _label("WARN", "bold yellow")
        status = finding.status
    kind = f"{status}, advisory" if finding.enforcement == "advisory" else status
    severity = f"  {finding.severity}", _SEVERITY_STYLES[finding.severity]
    return Line(label, [(finding.rule, "bold"), severity, (f"  {kind}", "dim")])


def _body(finding: Finding, rule: RuleInfo, places: Places) -> Iterator[tuple[str, str, str]]:
    yield "", finding.message.strip(), ""
    if field := wording.field(finding):
        yield "field", field, "magenta"
    if source := places.source(finding):
        yield "source", f"{source.file}:{source.line}", ""
    for label, text in wording.details(finding, rule):
        yield label, text, "green" if label in ("fix", "suggest") else ""


def _coverage(report: Report) -> str:
    """How many resources each rule matched. A long list of quiet built-in rules is summed up."""
    counts = {rule_id: len(report.matched.get(rule_id, ())) for rule_id in report.rules}
    busy = {rule_id: count for rule_id, count in counts.items() if count}
    summed = busy if len(busy) > _MOST_LISTED else ()
    quiet = {rule_id for rule_id in summed if report.rules[rule_id].builtin}
    quiet -= {finding.rule for finding in report.findings}
    parts = [f"{rule_id} ({count:,})" for rule_id, count in busy.items() if rule_id not in quiet]
    if quiet:
        parts.append(
            f"{wording.counted(len(quiet), 'built-in rule')} with no finding (see --format json)"
        )
    if idle := len(counts) - len(busy):
        parts.append(f"{wording.counted(idle, 'other rule' if busy else 'rule')} (0)")
    return ", ".join(parts)
