"""One custom resource through every pass, in the server's order."""

from collections.abc import Collection, Iterator
from typing import Any

from plangate.model.finding import Finding
from plangate.model.paths import FieldPath
from plangate.model.resource import Resource
from plangate.model.results import Results
from plangate_cel import EvalError, Unknown

from .. import CRD_SCHEMA, CRD_VALIDATION
from .findings import FindingWriter
from .problems import Problem
from .ratcheting import Pair, Truth
from .structural import Schema
from .typed import Sites, typed, typed_old
from .validation import LIST_TYPE, Validation
from .version import Version


class Review:
    """Raises `SchemaError` for a CRD that the server would refuse."""

    def __init__(self, resource: Resource, version: Version, results: Results) -> None:
        self._resource = resource
        self._version = version
        self._results = results
        old = None if resource.op == "replace" else resource.old
        stored = version.stored(old.with_nulls) if old else None
        self._undecodable: list[Problem] = []
        self._object = version.submitted(
            resource.inputs.with_nulls, stored, not resource.origin.is_manifest, self._undecodable
        )
        self._pair = Pair(self._object, stored, version.schema) if old else None
        # Pulumi sends nothing for an unchanged resource, so it is judged as it is in a state.
        self._is_ratcheted = old is not None and (
            resource.origin.is_manifest
            or resource.op != "same"
            or old.values != resource.inputs.values
        )

    def run(self, enabled: Collection[str]) -> None:
        """Without `crd-schema` the rules always run, since no finding would say they did not."""
        rules = self._version.rules
        findings = self._results.findings
        if CRD_SCHEMA in enabled:
            blocked = False
            for problem, forgiven in self._problems():
                findings.append(self._writer().problem(problem, forgiven))
                blocked = blocked or (forgiven is False and problem.blocks_rules)
            if blocked or self._undecodable:
                return
        if rules and CRD_VALIDATION in enabled:
            sites: Sites = []
            typed(self._object, self._version.schema, (), sites)
            for site in sites:
                self._run_rules(*site, findings)

    def _writer(self) -> FindingWriter:
        return FindingWriter(self._resource, self._version, self._results.explain)

    def _problems(self) -> Iterator[tuple[Problem, Truth]]:
        """Each with False, or with the unknown that decides whether it is forgiven."""
        if self._undecodable or type(self._object) is not dict:
            yield from ((problem, False) for problem in self._undecodable)
            return
        problems = self._version.problems(self._object)
        if any(each.keyword == LIST_TYPE for each in problems) and self._had_duplicates():
            problems = [each for each in problems if each.keyword != LIST_TYPE]
        for problem in dict.fromkeys(problems):
            forgiven = problem.owner is not None and self._forgives(problem.owner)
            if forgiven is not True:
                yield problem, forgiven

    def _had_duplicates(self) -> bool:
        if self._pair is None or not self._is_ratcheted:
            return False
        before = Validation(self._pair.old, self._version.schema).problems
        return any(each.keyword == LIST_TYPE for each in before)

    def _forgives(self, path: FieldPath) -> Truth:
        return self._pair is not None and self._is_ratcheted and self._pair.forgives(path)

    def _run_rules(
        self, path: FieldPath, schema: Schema, value: Any, findings: list[Finding]
    ) -> None:
        rules = self._version.rules[schema]
        old = None
        if self._pair is not None and any(rule.is_transition for rule in rules):
            old = typed_old(self._pair.old_at(path), schema, path)
        plain, witness = {"self": value}, self._results.witness
        for rule in rules:
            if not rule.is_transition:
                bindings = plain
            elif old is not None or rule.written.optional_old_self:
                bindings = rule.bindings(value, old)
            else:
                continue
            try:
                outcome = rule.program.evaluate(bindings)
            except EvalError as error:
                outcome = error
            if witness is not None:
                witness(CRD_VALIDATION, self._resource, rule.program, bindings, outcome)
            if outcome is True:
                continue
            if not rule.is_transition and not isinstance(outcome, EvalError):
                if (forgiven := self._forgives(path)) is True:
                    continue
                outcome = forgiven if outcome is False else outcome
            findings.append(self._writer().rule(rule, path, schema, outcome))
        if isinstance(value, Unknown) and self._hides_rules(schema):
            findings.append(self._writer().hidden_rules(path, value))

    def _hides_rules(self, schema: Schema) -> bool:
        """Whether a rule on a field or item of this value could run."""
        return any(
            self._hides_rules(child)
            or any(
                self._pair or not rule.is_transition or rule.written.optional_old_self
                for rule in self._version.rules[child]
            )
            for child in schema.children()
            if child.has_rules
        )
