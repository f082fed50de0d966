"""One custom resource through every pass, in the server's order."""

from collections.abc import Collection, Iterable
from functools import cached_property
from typing import Any

from plangate.model.paths import FieldPath
from plangate.model.resource import Resource
from plangate.model.results import Results
from plangate_cel import EvalError, Unknown
from plangate_cel.equality import equals

from .. import CRD_SCHEMA, CRD_VALIDATION
from ..truth import Truth
from .findings import FindingWriter
from .problems import Problem
from .ratcheting import Pair
from .rules import Rule
from .structural import Schema
from .submission import Submission
from .typed import Sites, find_sites
from .validation import LIST_TYPE, Validation
from .version import Version


class Review:
    """Raises `SchemaError` for a CRD that the server would refuse."""

    def __init__(self, resource: Resource, version: Version, results: Results) -> None:
        self._resource = resource
        self._version = version
        self._results = results
        self._submission = Submission(resource, version)

    def run(self, enabled: Collection[str]) -> None:
        """Without `crd-schema` the rules always run, since no finding would say they did not."""
        rules = self._version.rules
        if CRD_SCHEMA in enabled and self._check_schema():
            return
        if rules and CRD_VALIDATION in enabled:
            sites: Sites = []
            find_sites(self._submission.body, self._version.schema, (), sites)
            for path, schema, value in sites:
                self._run_rules(rules[schema], path, schema, value)

    @cached_property
    def _writer(self) -> FindingWriter:
        return FindingWriter(self._resource, self._version, self._submission, self._results.explain)

    @cached_property
    def _ratchet(self) -> Pair | None:
        """Pulumi sends nothing for an unchanged resource, so it is judged as it is in a state."""
        resource, pair = self._resource, self._submission.pair
        if resource.old and resource.op == "same" and not resource.origin.is_manifest:
            return pair if equals(resource.old.values, resource.inputs.values) is False else None
        return pair

    def _forgives(self, path: FieldPath | None) -> Truth:
        if path is None or self._submission.pair is None or self._ratchet is None:
            return False
        return self._ratchet.forgives(path)

    def _check_schema(self) -> bool:
        """Whether the server would stop before the rules."""
        stops = bool(self._submission.undecodable)
        for problem in self._submission.undecodable or self._problems():
            if (forgiven := self._forgives(problem.owner)) is not True:
                self._results.findings.append(self._writer.problem(problem, forgiven))
                stops = stops or (forgiven is False and problem.blocks_rules)
        return stops

    def _problems(self) -> Iterable[Problem]:
        body = self._submission.body
        if type(body) is not dict or not (problems := self._version.problems(body)):
            return ()
        # One duplicate anywhere in the old object forgives all of them.
        if self._ratchet and any(each.keyword == LIST_TYPE for each in problems):
            before = Validation(self._ratchet.old, self._version.schema).problems
            if any(each.keyword == LIST_TYPE for each in before):
                problems = [each for each in problems if each.keyword != LIST_TYPE]
        return dict.fromkeys(problems)

    def _run_rules(self, rules: list[Rule], path: FieldPath, schema: Schema, value: Any) -> None:
        plain, observer = {"self": value}, self._results.observer
        for rule in rules:
            bindings = plain
            if rule.is_transition:
                old = self._submission.old_value_at(path, schema)
                if old is None and not rule.written.optional_old_self:
                    continue
                bindings = rule.bindings(value, old)
            outcome = rule.program.outcome(bindings)
            if observer is not None:
                observer(CRD_VALIDATION, self._resource, rule.program, bindings, outcome)
            if outcome is not True:
                self._report(rule, path, schema, outcome)
        if isinstance(value, Unknown) and self._hides_rules(schema):
            self._results.findings.append(self._writer.hidden_rules(path, value))

    def _report(self, rule: Rule, path: FieldPath, schema: Schema, outcome: Any) -> None:
        """An update is never forgiven a transition rule, nor a rule that fails to run."""
        if not rule.is_transition and not isinstance(outcome, EvalError):
            if (forgiven := self._forgives(path)) is True:
                return
            outcome = forgiven if outcome is False else outcome
        self._results.findings.append(self._writer.rule(rule, path, schema, outcome))

    def _hides_rules(self, schema: Schema) -> bool:
        """Whether a rule on a field or item of this value could run."""
        return any(
            self._hides_rules(child)
            or any(
                self._submission.pair or not rule.is_transition or rule.written.optional_old_self
                for rule in self._version.rules[child]
            )
            for child in schema.children()
            if child.has_rules
        )
