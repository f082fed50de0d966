"""GitHub-flavoured Markdown, for a pull request comment or a step summary."""

import html
import re
from collections.abc import Iterable, Iterator

from plangate.model.finding import Finding
from plangate.model.report import Report

from . import wording
from .escaping import printable
from .places import Places

# Together under the 65,536 characters that GitHub allows a comment.
_TABLE_ROOM = 40_000
_LIST_ROOM = 6_000
_LONGEST_TEXT = 500

_HEADER = ["| Result | Rule | Resource | Finding | Source |", "|---|---|---|---|---|"]
# Brackets alone make no link, nor an underscore inside a word emphasis.
_MARKUP = re.compile(r"[\\`*|~$]|(?<=\])[(:]|(?<![^\W_])_|_(?![^\W_])")


def render(report: Report, places: Places) -> str:
    gaps = [f"- **{gap.title}:** {_text(gap.message)}" for gap in wording.gaps(report)]
    rows = (_row(each, places) for each in wording.worst_first(report.findings))
    table, rest = _fit(rows, len(report.findings), _TABLE_ROOM)
    fixes = list(_fixes(report))
    remarks = [f"- **Note:** {_text(each)}" for each in wording.remarks(report)]
    blocks = [
        [f"## plangate: {wording.verdict(report).lower()}"],
        [f"Summary: {_text(wording.tally(report))}."],
        *_fit(gaps, len(gaps), _LIST_ROOM),
        _HEADER + table if table else [],
        rest,
        *_fit(fixes, len(fixes), _LIST_ROOM),
        *_fit(remarks, len(remarks), _LIST_ROOM),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _fit(lines: Iterable[str], total: int, room: int) -> tuple[list[str], list[str]]:
    """The first lines that fit, and a sentence about the others."""
    kept: list[str] = []
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            return kept, [f"And {total - len(kept):,} more, which the text and JSON reports list."]
        kept.append(line)
    return kept, []


def _row(finding: Finding, places: Places) -> str:
    said = [_text(finding.message), _code(wording.field(finding))]
    if finding.waiver:
        said.append(f"Waived: {_text(wording.excuse(finding.waiver))}")
    source = places.source(finding)
    cells = (
        f"**{finding.status}**, blocks" if finding.blocking else finding.status,
        f"{_code(finding.rule)}<br>{finding.severity}",
        _code(finding.resource.id),
        "<br>".join(filter(None, said)),
        _code(f"{source.file}:{source.line}" if source else finding.file),
    )
    return f"| {' | '.join(cells)} |"


def _fixes(report: Report) -> Iterator[str]:
    broken = [each.rule for each in wording.alerts(report) if each.status == "violation"]
    for rule_id in dict.fromkeys(broken):
        if fix := wording.how_to_fix(report.rules[rule_id]):
            yield f"- **To fix** {_code(rule_id)}: {_text(' '.join(fix.split()))}"


def _code(text: str) -> str:
    """Not between backticks, where a `|` or a backtick cannot always be escaped."""
    return f"<code>{_escaped(text)}</code>" if text else ""


def _text(text: str) -> str:
    # A zero-width space keeps a name from notifying the account of that name.
    return _escaped(text).replace("@", "@&#8203;")


def _escaped(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        text = f"{text[:_LONGEST_TEXT]}..."
    return _MARKUP.sub(r"\\\g<0>", html.escape(printable(text), quote=False))
