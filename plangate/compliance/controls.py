"""The status of a control, from what its rules found and what they could not see."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from plangate.model.compliance import (
    OUTCOMES,
    Control,
    ControlResult,
    ControlStatus,
    Outcome,
    RuleResult,
)
from plangate.model.finding import Finding
from plangate.model.resource import Resource


class RuleEvidence(NamedTuple):
    """A rule's result, and what limits it.

    may_miss_resources: the input hides resources that the rule might have matched.
    switched_off_for: the stacks that have resources of its types, and on which it did not run.
    changed_params: those whose values are not the framework's.
    overrules_framework: one of those is a limit that the framework itself sets.
    """

    result: RuleResult
    may_miss_resources: bool
    switched_off_for: Sequence[str]
    changed_params: Sequence[str]
    overrules_framework: bool = False


def rule_result(
    rule: str, ran: bool, matched: Iterable[Resource], findings: Sequence[Finding]
) -> RuleResult:
    outcomes = _worst(matched, ((each.resource, _outcome(each)) for each in findings))
    return RuleResult(rule=rule, ran=ran, outcomes=outcomes, findings=findings)


def assess(control: Control, by_rule: Mapping[str, RuleEvidence]) -> ControlResult:
    evidence = [by_rule[rule] for rule in control.rules]
    results = [each.result for each in evidence]
    matched = set[Resource]().union(*(result.outcomes for result in results))
    found = ((it.resource, _outcome(it)) for result in results for it in result.findings)
    counts = Counter(_worst((), found).values())
    counts["pass"] = len(matched) - counts.total()
    return ControlResult(
        control=control,
        status=_status(counts, evidence),
        rules=results,
        passed=counts["pass"],
        failed=counts["fail"],
        waived=counts["waived"] + counts["baselined"],
        baselined=counts["baselined"],
        unknown=counts["unknown"],
        remarks=list(_remarks(control, evidence)),
    )


def _outcome(finding: Finding) -> Outcome:
    if finding.waiver:
        return "baselined" if finding.waiver.from_baseline else "waived"
    return "unknown" if finding.status == "unknown" else "fail"


def _worst(
    matched: Iterable[Resource], found: Iterable[tuple[Resource, Outcome]]
) -> dict[Resource, Outcome]:
    outcomes: dict[Resource, Outcome] = dict.fromkeys(matched, "pass")
    for resource, outcome in found:
        outcomes[resource] = min(outcome, outcomes.get(resource, "pass"), key=OUTCOMES.index)
    return outcomes


def _status(counts: Counter[Outcome], evidence: Sequence[RuleEvidence]) -> ControlStatus:
    if counts["fail"]:
        return "fail"
    if counts["unknown"] or any(each.may_miss_resources for each in evidence):
        return "unknown"
    if counts["waived"] or counts["baselined"]:
        return "waived"
    # What one rule passed says nothing of the resources that another was kept from.
    if any(each.switched_off_for for each in evidence):
        return "not-assessed"
    if any(each.overrules_framework and each.result.outcomes for each in evidence):
        return "not-assessed"
    if counts["pass"]:
        return "pass"
    return "not-applicable" if any(each.result.ran for each in evidence) else "not-assessed"


def _remarks(control: Control, evidence: Sequence[RuleEvidence]) -> Iterator[str]:
    if not control.rules:
        yield "No rule checks it." if control.checkable else "Infrastructure code cannot decide it."
    if any(each.may_miss_resources for each in evidence):
        yield "The input hides resources that might fail it."
    if idle := [each.result.rule for each in evidence if not each.result.ran]:
        yield f"Switched off: {', '.join(idle)}."
    for result, _, switched_off_for, changed_params, _ in evidence:
        if result.ran and switched_off_for:
            yield f"Switched off for {', '.join(switched_off_for)}: {result.rule}."
        if changed_params:
            yield f"The config changes {', '.join(changed_params)} of {result.rule}."
