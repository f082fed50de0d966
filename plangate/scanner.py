"""The one pipeline: files to stacks, stacks to findings, findings to a verdict."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import BinaryIO

from plangate.checks import Checks
from plangate.gate.config import Config
from plangate.model.errors import InputError
from plangate.model.report import Report
from plangate.model.resource import Stack
from plangate.model.results import Results
from plangate.rules.running.ruleset import RuleSet
from plangate.sources.gather import Progress, gather


class Scanner:
    """For one scan. Raises `InputError` for unusable rules, config or input."""

    def __init__(self, config: Config, *, today: date, cache_directory: str | None = None) -> None:
        self._checks = Checks(config, cache_directory)
        settings = self._checks.settings
        self._rules = RuleSet(self._checks.rules, settings)
        self._gate = self._checks.gate(today)
        self._stacks: list[Stack] = []

    def scan(
        self,
        paths: Sequence[str],
        *,
        stdin: BinaryIO | None = None,
        old: Sequence[str] = (),
        skip_unrecognized: bool = False,
        allow_empty: bool = False,
        explain: bool = False,
        cross_check: bool = False,
        progress: Progress | None = None,
        workers: int = 1,
    ) -> Report:
        results, second_opinion = Results(), None
        if explain:
            from plangate.evaluation.explain import explain_result

            results.explain = explain_result
        if cross_check:
            from plangate.rules.running.cross_check import CrossChecker

            results.observer = second_opinion = CrossChecker()
        stacks, files, skipped = gather(
            paths, stdin, skip_unrecognized=skip_unrecognized, progress=progress, workers=workers
        )
        if not stacks and not allow_empty:
            raise InputError("found nothing to scan", ", ".join(paths))
        notes = [note for stack in stacks for note in stack.notes]
        if old:
            notes += _attach_old(stacks, old, stdin)
        self._stacks = stacks
        notes += self._check(results, progress)
        findings = self._gate.judge(results.findings)
        gaps = [*(gap for stack in stacks for gap in stack.unchecked), *results.unchecked]
        gaps += results.overruns.gaps()
        return Report(
            findings=findings,
            resources=sum(stack.size for stack in stacks),
            unchecked=self._gate.judge_unchecked(gaps),
            rules=dict(sorted(self._gate.enabled.items())),
            matched=results.matched,
            files=files,
            skipped_files=skipped,
            notes=[*notes, *self._idle_rules(results), *self._gate.notes()],
            failures=[stack.failure for stack in stacks if stack.failure],
            cross_check=second_opinion.summary() if second_opinion else None,
        )

    def _check(self, results: Results, progress: Progress | None) -> list[str]:
        for stack in self._stacks:
            self._rules.check(stack, results, progress)
        with_objects = [each for each in self._stacks if any(map(_is_kubernetes, each.by_type))]
        if not with_objects:
            return []
        from plangate.kubernetes.checker import KubernetesChecker

        checker = KubernetesChecker(self._checks.custom_resources, self._checks.policies)
        checker.check(with_objects, lambda _: self._gate.enabled, results)
        return checker.notes()

    def _idle_rules(self, results: Results) -> Iterator[str]:
        for rule in self._gate.enabled.values():
            if not rule.builtin and not results.matched.get(rule.id):
                yield f"The rule {rule.id} matched no resource."


def _is_kubernetes(resource_type: str) -> bool:
    return resource_type.startswith("kubernetes:")


def _attach_old(stacks: list[Stack], paths: Sequence[str], stdin: BinaryIO | None) -> list[str]:
    from plangate.sources.previous import attach_previous

    previous = gather(paths, stdin).stacks
    if not previous:
        raise InputError("--old found nothing to read", ", ".join(paths))
    if attach_previous(stacks, previous):
        return []
    return ["No scanned resource has a previous version in the files given with --old."]
