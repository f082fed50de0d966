"""The findings that an estate already had, so that only new ones block."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

import msgspec

from plangate.documents.files import read_file
from plangate.model.errors import InputError
from plangate.model.finding import Finding, Waiver

from .identity import FindingKey, Repository, digest

_REASON = "recorded in the baseline"

# Digests, sorted. A password that nobody marked as secret must not end up in a committed file.
_Evidence: TypeAlias = tuple[str, ...]
#: An entry can cover only a finding with the same key and status.
_Group: TypeAlias = tuple[FindingKey, str]


class _Entry(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rule: str
    resource: str
    file: str = ""
    status: Literal["violation", "unknown", "error"]
    check: str
    evidence: _Evidence


class _BaselineFile(msgspec.Struct, forbid_unknown_fields=True):
    """The versions have one layout. Version 1 holds `Finding.released_evidence`."""

    version: Literal[1, 2]
    findings: list[_Entry]


class Baseline:
    """A baseline file, and which of its entries have covered a finding so far."""

    def __init__(self, path: str, repository: Repository) -> None:
        stored = _read(path)
        self._repository = repository
        self._is_version_1 = stored.version == 1
        self._recorded: dict[_Group, Counter[_Evidence]] = {}
        self._used: dict[_Group, Counter[_Evidence]] = {}
        self._loose: set[tuple[_Group, _Evidence]] = set()
        for entry in stored.findings:
            group = FindingKey(entry.rule, entry.resource, entry.file, entry.check), entry.status
            self._recorded.setdefault(group, Counter())[tuple(sorted(entry.evidence))] += 1

    def apply(self, findings: Sequence[Finding]) -> list[Finding]:
        """With those waived that it covers. An entry covers one finding in each scanned file."""
        result = list(findings)
        for group, members in _groups(findings, self._repository):
            if recorded := self._recorded.get(group):
                evidence = {index: self._evidence(findings[index]) for index in members}
                if not self._is_version_1 and () not in recorded:
                    # No evidence is a part of any evidence, but it is not what was recorded.
                    evidence = {index: each for index, each in evidence.items() if each}
                pairs = _pair(evidence, recorded)
                self._used[group] = self._used.get(group, Counter()) | Counter(pairs.values())
                for index, entry in pairs.items():
                    result[index] = _as_recorded(findings[index])
                    if self._is_version_1 and findings[index].released_evidence is not None:
                        self._loose.add((group, entry))
        return result

    def mentions(self, finding: Finding) -> bool:
        """Whether it has any entry for the finding's rule and resource."""
        return self._repository.key(finding)[:2] in self._rules_and_resources

    @cached_property
    def _rules_and_resources(self) -> set[tuple[str, str]]:
        return {key[:2] for key, _ in self._recorded}

    def _evidence(self, finding: Finding) -> _Evidence:
        if self._is_version_1 and finding.released_evidence is not None:
            return _digests(finding.released_evidence)
        return _digests(finding.evidence)

    def unused(self) -> Counter[str]:
        """By rule, how many entries have covered nothing so far."""
        counts: Counter[str] = Counter()
        for group, recorded in self._recorded.items():
            counts[group[0].rule] += recorded.total() - self._used.get(group, Counter()).total()
        return counts

    def loose(self) -> int:
        """How many entries have covered a finding by evidence that is less exact than today's."""
        return sum(self._used[group][entry] for group, entry in self._loose)


def record(findings: Iterable[Finding]) -> list[Finding]:
    """Findings that were judged without a baseline, as a new one leaves them.

    What a waiver covers or covered stays out, or the waiver would never end.
    """
    return [
        _as_recorded(each)
        if (each.status == "violation" or each.blocking) and not each.expired_waiver
        else each
        for each in findings
    ]


def baseline_text(debt: Sequence[Finding]) -> str:
    """The file for the findings that `record` waived."""
    entries: dict[_Group, Counter[_Evidence]] = {}
    for group, members in _groups(debt, Repository()):
        found = Counter(_digests(debt[index].evidence) for index in members)
        entries[group] = entries.get(group, Counter()) | found
    lines = sorted(
        _line(group, evidence)
        for group, counts in entries.items()
        for evidence in counts.elements()
    )
    body = ",".join(f"\n    {line}" for line in lines)
    return f'{{\n  "version": 2,\n  "findings": [{body}\n  ]\n}}\n'


def count_dropped(path: str, debt: Sequence[Finding]) -> int | None:
    """How many entries at `path` cover none of the findings. None if no baseline is there."""
    try:
        old = Baseline(path, Repository())
    except InputError:
        return None
    old.apply(debt)
    return old.unused().total()


def _line(group: _Group, evidence: _Evidence) -> str:
    key, status = group
    entry = key._asdict() | {"status": status, "evidence": evidence}
    if not key.file:
        del entry["file"]
    return json.dumps(entry)


def _as_recorded(finding: Finding) -> Finding:
    waiver = Waiver(reason=_REASON, status=finding.status, from_baseline=True)
    return msgspec.structs.replace(finding, status="waived", blocking=False, waiver=waiver)


def _read(path: str) -> _BaselineFile:
    try:
        return msgspec.convert(json.loads(read_file(path)), _BaselineFile)
    except json.JSONDecodeError as error:
        raise InputError(
            f"the baseline is not valid JSON: {error.msg}", path, error.lineno
        ) from None
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        cause = f"is not a version 1 or 2 baseline, as --write-baseline writes: {error}"
        raise InputError(cause, path) from None


def _digests(evidence: Iterable[str]) -> _Evidence:
    return tuple(sorted(digest([each], 16) for each in evidence))


def _groups(
    findings: Sequence[Finding], repository: Repository
) -> Iterator[tuple[_Group, list[int]]]:
    """For each group in each scanned file, the positions of its findings in the list."""
    groups: dict[tuple[str, _Group], list[int]] = {}
    for index, finding in enumerate(findings):
        status = finding.waiver.status if finding.waiver else finding.status
        groups.setdefault((finding.file, (repository.key(finding), status)), []).append(index)
    return ((group, members) for (_, group), members in groups.items())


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
