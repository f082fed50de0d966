"""Deciding what blocks."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import Any

from msgspec.structs import replace

from plangate.model.finding import SEVERITIES, Finding, RuleInfo, Waiver
from plangate.model.globs import glob_matches
from plangate.model.resource import Unchecked

from .config import Config, WaiverEntry
from .identity import Repository, digest


class Gate:
    """`rules` is what `select_rules` gave. `today` is the date in UTC.

    enabled: the rules that run, by id.
    """

    def __init__(self, config: Config, rules: Mapping[str, RuleInfo], today: date) -> None:
        self._config = config
        self.enabled = {key: rule for key, rule in rules.items() if rule.enforcement != "disabled"}
        self._disabled = rules.keys() - self.enabled
        self._today = today
        self._blocking_severities = SEVERITIES[SEVERITIES.index(config.fail_on) :]
        self._waivers = {
            rule_id: [each for each in config.waivers if glob_matches(each.rule, rule_id)]
            for rule_id in self.enabled
        }
        self._matched_waivers: set[WaiverEntry] = set()
        self._repository = Repository()
        self._baseline = None
        if config.baseline is not None:
            from .baseline import Baseline

            self._baseline = Baseline(config.baseline, self._repository)

    def judge(self, findings: Iterable[Finding]) -> list[Finding]:
        """Those of the rules that run, sorted, with the gate's fields filled in.

        A rule's findings on one resource must come in one call, since identical ones are counted.
        """
        ordered = sorted((each for each in findings if each.rule not in self._disabled), key=_order)
        twins: Counter[tuple[str, ...]] = Counter()
        judged = []
        for finding in ordered:
            identity = (*self._repository.subject(finding), *sorted(finding.evidence))
            twins[identity] += 1
            judged.append(self._enforce(finding, digest((*identity, twins[identity]))))
        # The baseline sees every finding, so that one which a waiver also covers is not stale.
        lenient = self._baseline.apply(judged) if self._baseline else judged
        return list(map(self._waive, judged, lenient))

    def judge_unchecked(self, unchecked: Iterable[Unchecked]) -> list[Unchecked]:
        all_block = self._config.on_unchecked == "fail"
        return [replace(gap, blocking=gap.blocking or all_block) for gap in unchecked]

    def notes(self) -> list[str]:
        """What can be tidied up, going by every finding judged so far."""
        return [*self._waiver_notes(), *self._baseline_notes()]

    def _enforce(self, finding: Finding, fingerprint: str) -> Finding:
        rule = self.enabled[finding.rule]
        enforcement = "advisory" if finding.advisory else rule.enforcement
        blocking = (
            enforcement != "advisory"
            and rule.severity in self._blocking_severities
            and (finding.status != "unknown" or self._config.on_unknown == "fail")
        )
        return replace(
            finding,
            severity=rule.severity,
            enforcement=enforcement,
            blocking=blocking,
            fingerprint=fingerprint,
        )

    def _waive(self, finding: Finding, after_baseline: Finding) -> Finding:
        candidates = self._waivers[finding.rule]
        waivers = [each for each in candidates if glob_matches(each.resource, finding.resource.id)]
        if not waivers:
            return after_baseline
        self._matched_waivers.update(waivers)
        longest = max(waivers, key=lambda each: each.expires or date.max)
        if not self._has_expired(longest):
            expires = longest.expires.isoformat() if longest.expires else None
            waiver = Waiver(reason=longest.reason, expires=expires, status=finding.status)
            return replace(finding, status="waived", blocking=False, waiver=waiver)
        lapse = f"its waiver expired on {longest.expires}: {longest.reason}"
        return replace(after_baseline, message=f"{finding.message} ({lapse})")

    def _has_expired(self, waiver: WaiverEntry) -> bool:
        return waiver.expires is not None and waiver.expires < self._today

    def _waiver_notes(self) -> Iterator[str]:
        applicable = {waiver for waivers in self._waivers.values() for waiver in waivers}
        for waiver in self._config.waivers:
            subject = f"The waiver of {waiver.rule} for '{waiver.resource}'"
            if self._has_expired(waiver):
                yield f"{subject} expired on {waiver.expires}."
            elif waiver in applicable and waiver not in self._matched_waivers:
                yield f"{subject} is unused: it matches no finding."

    def _baseline_notes(self) -> Iterator[str]:
        unused = self._baseline.unused() if self._baseline else {}
        if stale := sum(count for rule, count in unused.items() if rule not in self._disabled):
            entries = "1 entry matches" if stale == 1 else f"{stale:,} entries match"
            yield (
                f"In the baseline, {entries} no finding. "
                "If this scan covers the whole estate, --write-baseline drops what is fixed."
            )


def _order(finding: Finding) -> tuple[Any, ...]:
    return (
        finding.file,
        finding.resource.id,
        finding.rule,
        [(isinstance(step, int), step) for step in finding.steps],
        finding.path,
        finding.check,
        finding.evidence,
        finding.status,
        finding.message,
    )
