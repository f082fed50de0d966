"""One preview or update: each resource as it is registered, and then the whole stack."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from plangate.model.finding import Finding
from plangate.model.resource import Resource, Stack, Unchecked
from plangate.model.results import Results
from plangate.model.unknowns import NOT_TOLD
from plangate.rules.running.runner import RuleRunner
from plangate.rules.stack.stack_value import StackValue

from .diagnostics import (
    Diagnostic,
    blocking_on_failure,
    listed,
    of_change_guard,
    of_finding,
    of_gap,
)
from .kubernetes_objects import KubernetesObjects
from .pack import Pack
from .resources import registered, whole_stack
from .rule_needs import guards_change, needs_stack


class _Schedule(NamedTuple):
    """The rules for one type, by when they can run. `guards` holds the ids of guards on change."""

    at_once: list[RuleRunner]
    at_the_end: list[RuleRunner]
    guards: set[str]


class Analysis:
    """Not safe for several threads at once."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._objects = KubernetesObjects(pack)
        self._schedules: dict[str, _Schedule] = {}
        self._seen: dict[str, Resource] = {}
        #: By the id of each guard on change that matched, the resources that it could not judge.
        self._undecided: dict[str, set[str]] = {}
        self._reported: set[tuple[str, str]] = set()
        self._no_stack = StackValue(Stack.of((), complete=False))

    def of_resource(self, request: Any) -> list[Diagnostic]:
        resource = self._seen[request.urn] = registered(request)
        results = Results()
        self._run(self._schedule(resource.type).at_once, resource, self._no_stack, results)
        self._objects.check(resource, results)
        if not results.findings:
            return []
        judged = self._pack.gate.judge(results.findings)
        self._reported.update((each.fingerprint, each.status) for each in judged)
        return self._diagnostics(judged)

    def of_stack(self, states: Sequence[Any], *, is_preview: bool) -> list[Diagnostic]:
        results = Results()
        failures: list[Diagnostic] = []
        if waiting := [
            each for each in self._seen.values() if self._schedule(each.type).at_the_end
        ]:
            resources = whole_stack(states, self._seen, is_preview=is_preview)
            view = StackValue(Stack.of(resources))
            for resource in waiting:
                with blocking_on_failure(failures, resource.id):
                    self._run(self._schedule(resource.type).at_the_end, resource, view, results)
        self._objects.finish(results)
        judged = self._pack.gate.judge(results.findings)
        # A Kubernetes object may have been checked twice.
        fresh = [each for each in judged if (each.fingerprint, each.status) not in self._reported]
        gaps = self._pack.gate.judge_unchecked([*results.unchecked, *self._never_shown(states)])
        guards = sorted(self._undecided.items())
        return [
            *self._diagnostics(fresh),
            *failures,
            *map(of_gap, gaps),
            *(of_change_guard(self._pack.enabled[id], names) for id, names in guards),
        ]

    def _schedule(self, resource_type: str) -> _Schedule:
        if resource_type not in self._schedules:
            runners = self._pack.rules.for_type(resource_type)
            self._schedules[resource_type] = _Schedule(
                at_once=[each for each in runners if not needs_stack(each.rule)],
                at_the_end=[each for each in runners if needs_stack(each.rule)],
                guards={each.rule.id for each in runners if guards_change(each.rule)},
            )
        return self._schedules[resource_type]

    def _run(
        self, runners: list[RuleRunner], resource: Resource, stack: StackValue, results: Results
    ) -> None:
        guards = self._schedules[resource.type].guards
        for runner in runners:
            if runner.rule.id in guards:
                self._run_guard(runner, resource, stack, results)
            else:
                runner.check(resource, stack, results)

    def _run_guard(
        self, runner: RuleRunner, resource: Resource, stack: StackValue, results: Results
    ) -> None:
        """What no pack can ever decide is said once for the rule, not for each resource."""
        own = Results()
        if (
            runner.check(resource, stack, own)
            or "delete" in runner.rule.definition.match.operations
        ):
            undecided = self._undecided.setdefault(runner.rule.id, set())
            for finding in own.findings:
                if NOT_TOLD in finding.reasons:
                    undecided.add(resource.name)
                else:
                    results.findings.append(finding)

    def _never_shown(self, states: Sequence[Any]) -> list[Unchecked]:
        """Some versions of the engine skip `Analyze` for a resource that they import."""
        unseen = (each for each in states if each.urn not in self._seen)
        names = [each.name for each in unseen if self._is_wanted(each.type)]
        message = (
            f"Pulumi did not show the inputs of {listed(names)} to the policy pack, as happens in"
            " an import. The next preview checks them."
        )
        return [Unchecked("not-shown", len(names), message)] if names else []

    def _is_wanted(self, resource_type: str) -> bool:
        return bool(self._pack.rules.for_type(resource_type)) or self._objects.wants(resource_type)

    def _diagnostics(self, judged: Iterable[Finding]) -> list[Diagnostic]:
        return [of_finding(each, self._pack.enabled[each.rule]) for each in judged]
