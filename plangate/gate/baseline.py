"""The findings that an estate already had, so that only new ones block."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, TypeAlias

import msgspec

from plangate.documents.files import read_file
from plangate.model.errors import InputError
from plangate.model.finding import Finding, Waiver

from .identity import Repository, Subject, digest

_REASON = "recorded in the baseline"

# Digests, sorted. A password that nobody marked as secret must not end up in a committed file.
_Evidence: TypeAlias = tuple[str, ...]
_Topic: TypeAlias = tuple[Subject, str]


class _Entry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rule: str
    resource: str
    file: str = ""
    status: Literal["violation", "unknown", "error"]
    check: str
    evidence: _Evidence


class _BaselineFile(msgspec.Struct, forbid_unknown_fields=True):
    version: Literal[1]
    findings: list[_Entry]


class Baseline:
    def __init__(self, path: str, repository: Repository) -> None:
        self._repository = repository
        self._recorded: dict[_Topic, Counter[_Evidence]] = {}
        self._used: dict[_Topic, Counter[_Evidence]] = {}
        for entry in _read_entries(path):
            topic = Subject(entry.rule, entry.resource, entry.file, entry.check), entry.status
            self._recorded.setdefault(topic, Counter())[tuple(sorted(entry.evidence))] += 1

    def apply(self, findings: Sequence[Finding]) -> list[Finding]:
        """With those waived that it covers. An entry covers one finding in each scanned file."""
        result = list(findings)
        for topic, members in _groups(findings, self._repository):
            if recorded := self._recorded.get(topic):
                pairs = _pair(members, recorded)
                self._used[topic] = self._used.get(topic, Counter()) | Counter(pairs.values())
                for index in pairs:
                    result[index] = _as_recorded(findings[index])
        return result

    def unused(self) -> Counter[str]:
        """By rule, how many entries have covered nothing so far."""
        counts: Counter[str] = Counter()
        for topic, recorded in self._recorded.items():
            counts[topic[0].rule] += recorded.total() - self._used.get(topic, Counter()).total()
        return counts


def record(findings: Sequence[Finding]) -> tuple[str, list[Finding]]:
    """A baseline's text for findings judged without one, and the findings as it leaves them.

    What a waiver covers stays out, or the waiver would never end.
    """
    entries: dict[_Topic, Counter[_Evidence]] = {}
    for topic, members in _groups(list(filter(_is_debt, findings)), Repository()):
        entries[topic] = entries.get(topic, Counter()) | Counter(members.values())
    lines = sorted(
        _line(topic, evidence)
        for topic, counts in entries.items()
        for evidence in counts.elements()
    )
    body = ",".join(f"\n    {line}" for line in lines)
    text = f'{{\n  "version": 1,\n  "findings": [{body}\n  ]\n}}\n'
    return text, [_as_recorded(each) if _is_debt(each) else each for each in findings]


def _is_debt(finding: Finding) -> bool:
    return finding.status == "violation" or finding.blocking


def _line(topic: _Topic, evidence: _Evidence) -> str:
    subject, status = topic
    entry = subject._asdict() | {"status": status, "evidence": evidence}
    if not subject.file:
        del entry["file"]
    return json.dumps(entry)


def _as_recorded(finding: Finding) -> Finding:
    waiver = Waiver(reason=_REASON, status=finding.status)
    return msgspec.structs.replace(finding, status="waived", blocking=False, waiver=waiver)


def _read_entries(path: str) -> list[_Entry]:
    try:
        return msgspec.convert(json.loads(read_file(path)), _BaselineFile).findings
    except json.JSONDecodeError as error:
        raise InputError(
            f"the baseline is not valid JSON: {error.msg}", path, error.lineno
        ) from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        cause = f"is not a version 1 baseline, as --write-baseline writes: {error}"
        raise InputError(cause, path) from None


def _groups(
    findings: Sequence[Finding], repository: Repository
) -> Iterator[tuple[_Topic, dict[int, _Evidence]]]:
    """For each topic in each scanned file, its findings' evidence by their place in the list."""
    groups: dict[tuple[str, _Topic], dict[int, _Evidence]] = {}
    for index, finding in enumerate(findings):
        topic = repository.subject(finding), finding.status
        evidence = tuple(sorted(digest([each], 16) for each in finding.evidence))
        groups.setdefault((finding.file, topic), {})[index] = evidence
    return ((topic, members) for (_, topic), members in groups.items())


def _pair(members: dict[int, _Evidence], recorded: Counter[_Evidence]) -> dict[int, _Evidence]:
    """Give each finding an entry of its own: an equal one, or else one that holds it and more."""
    free = recorded.copy()
    pairs = {}
    for index, evidence in members.items():
        if free[evidence]:
            free[evidence] -= 1
            pairs[index] = evidence
    holders: dict[_Evidence, list[_Evidence]] = {}
    for entry in sorted(+free, key=len):
        for key in {(), *((item,) for item in entry)}:
            holders.setdefault(key, []).append(entry)
    for index in sorted(members.keys() - pairs, key=lambda index: (-len(members[index]), index)):
        evidence = members[index]
        keys: list[_Evidence] = [(item,) for item in evidence] or [()]
        for entry in min((holders.get(key, []) for key in keys), key=len):
            if free[entry] and Counter(evidence) <= Counter(entry):
                free[entry] -= 1
                pairs[index] = entry
                break
    return pairs
