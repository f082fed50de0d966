"""Turning a result other than true into a finding that shows no secret.

Verdicts come from the plaintext. Every piece of text comes from a second evaluation on masked
inputs, where a result that read a secret is unknown and so cannot be printed.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from msgspec import structs

from plangate.model.evidence import evidence_at
from plangate.model.finding import Finding, Status
from plangate.model.inputs import Inputs
from plangate.model.paths import FieldPath, format_path, value_at
from plangate.model.resource import Resource
from plangate.model.results import Explainer
from plangate.model.unknowns import explain_error, reasons_of
from plangate.rules.expressions.bindings import Bindings, masked_item_scope
from plangate.rules.expressions.compiled import CompiledValidation
from plangate.rules.expressions.remediation import suggestion
from plangate.rules.format.item_paths import Blocked
from plangate.rules.loading.rule import Rule
from plangate_cel import EvalError, Program, Unknown
from plangate_cel.values import kind_of

from .blame import blame

_CANNOT_EVALUATE = "The rule could not be evaluated"


class FindingWriter:
    """For one rule on one resource. `masked` is the resource's scope without secrets."""

    def __init__(
        self, rule: Rule, resource: Resource, masked: Bindings, explain: Explainer | None
    ) -> None:
        self.rule = rule
        self.resource = resource
        self.masked = masked
        self.explain = explain
        self._unknown_paths: set[FieldPath] = set()

    def violation(
        self, validation: CompiledValidation, scope: Bindings, item: FieldPath | None
    ) -> Finding:
        program, masked = validation.test.program, self._masked_scope(item)
        if item is not None and not isinstance(scope["item"], dict | list):
            paths = [item]
        else:
            paths = blame(program, scope, self.resource.inputs) or [item or ()]
        wording = validation.message_expression
        message = wording.program.outcome(masked) if wording else None
        finding = self._finding(
            "violation",
            message.strip() if isinstance(message, str) and message.strip() else validation.message,
            validation.check,
            item or paths[0],
            [path for path in paths if path],
            self._explanation(program, masked),
            self._suggestion,
        )
        return self._withheld(finding, paths) if self.rule.compiled.asks_for_secrets else finding

    @cached_property
    def _suggestion(self) -> str | None:
        remediation = self.rule.compiled.remediation
        return suggestion(remediation.program, self.masked) if remediation else None

    def _withheld(self, finding: Finding, paths: Sequence[FieldPath]) -> Finding:
        """A report of an unmarked credential must not spread it further."""
        inputs = self.resource.inputs
        public = [self._public(path) for path in paths if path]
        present = [path for path in public if value_at(inputs.values, path) is not None]
        evidence = evidence_at(Inputs(inputs.values, [*inputs.secrets, *present]), public)
        return structs.replace(finding, value=None, evidence=evidence, explanation=())

    def unknown(
        self, check: str, program: Program, unknown: Unknown, item: FieldPath | None
    ) -> Finding | None:
        """None if an earlier one is about the same field."""
        places = self.resource.inputs.places
        paths = (places[id(source)] for source in unknown.sources if id(source) in places)
        first = next(paths, None)
        path = self._public(item or () if first is None else first)
        if path in self._unknown_paths:
            return None
        self._unknown_paths.add(path)
        evidence = [] if first is None else [first, *paths]
        explanation = self._explanation(program, self._masked_scope(item))
        message = self.resource.origin.explain(unknown)
        finding = self._finding("unknown", message, check, path, evidence, explanation)
        return structs.replace(finding, reasons=reasons_of(unknown))

    def error(self, check: str, program: Program, outcome: Any, item: FieldPath | None) -> Finding:
        """`outcome` is an `EvalError`, a value that is no bool, or the end of a forEach path."""
        masked = self._masked_scope(item)
        if isinstance(outcome, Blocked):
            cause = f"forEach cannot go into a {kind_of(outcome.value)} here"
        elif not isinstance(outcome, EvalError):
            cause = f"its result is of type {kind_of(outcome)}, not bool"
        else:
            cause = explain_error(program.outcome(masked))
        explanation = () if isinstance(outcome, Blocked) else self._explanation(program, masked)
        message, paths = f"{_CANNOT_EVALUATE}: {cause}", [item] if item else []
        return self._finding("error", message, check, item or (), paths, explanation)

    def _masked_scope(self, item: FieldPath | None) -> Bindings:
        return masked_item_scope(self.masked, item) if item else self.masked

    def _explanation(self, program: Program, masked: Bindings) -> tuple[tuple[str, str], ...]:
        return self.explain(program, masked) if self.explain else ()

    def _finding(
        self,
        status: Status,
        message: str,
        check: str,
        path: FieldPath,
        evidence: Sequence[FieldPath],
        explanation: tuple[tuple[str, str], ...],
        suggested: str | None = None,
    ) -> Finding:
        inputs, path = self.resource.inputs, self._public(path)
        return Finding(
            rule=self.rule.id,
            status=status,
            resource=self.resource,
            message=message,
            path=format_path(path),
            steps=path,
            value=inputs.shown(path) if path else None,
            check=check,
            evidence=evidence_at(inputs, map(self._public, evidence)),
            explanation=explanation,
            suggestion=suggested,
        )

    def _public(self, path: FieldPath) -> FieldPath:
        """Cut before the first key that only a secret spells."""
        inputs = self.resource.inputs
        if not inputs.secrets:
            return path
        secret = inputs.secret_around(path)
        for depth, key in enumerate(path):
            # A key that is absent was computed, perhaps from a secret.
            is_hidden = (secret is not None and depth >= len(secret)) or (
                value_at(inputs.values, path[: depth + 1]) is None
            )
            if is_hidden and isinstance(key, str) and key not in self.rule.compiled.spelled:
                return path[:depth]
        return path
