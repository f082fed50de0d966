"""Turning results other than true into findings that show no secret.

Verdicts come from the plaintext. Every piece of text comes from a second evaluation on masked
inputs, where a result that read a secret is unknown and so cannot be printed.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from plangate.model.evidence import SIZE
from plangate.model.finding import Finding, Status
from plangate.model.paths import FieldPath
from plangate.model.resource import Resource, View
from plangate.model.results import Explainer
from plangate.model.unknowns import explain_error, reasons_of
from plangate.rules.expressions.bindings import Bindings, masked_item_bindings
from plangate.rules.expressions.compiled import CompiledRule, CompiledValidation
from plangate.rules.expressions.outlines import Expression
from plangate.rules.expressions.remediation import suggestion
from plangate.rules.format.item_paths import Blocked
from plangate_cel import CostLimitError, EvalError, Program, Unknown
from plangate_cel.unknowns import depends_on
from plangate_cel.values import kind_of

from .causes import causes_of_violation, fields_read, names_on_the_way
from .fields import Fields


class Failure(NamedTuple):
    """A validation's result other than true.

    outcome: False, an `Unknown`, an `EvalError`, another value, or where its path was `Blocked`.
    item: the path of its item, if it has one.
    """

    validation: CompiledValidation
    outcome: Any
    bindings: Bindings
    item: FieldPath | None
    is_in_unless: bool = False


class FindingWriter:
    """The findings of one rule on one resource. `masked` are its bindings without secrets."""

    def __init__(
        self,
        rule_id: str,
        rule: CompiledRule,
        resource: Resource,
        masked: Bindings,
        explain: Explainer | None,
    ) -> None:
        self._rule_id = rule_id
        self._rule = rule
        self._resource = resource
        self._masked = masked
        self._explain = None if rule.hides_values or rule.hides_objects else explain
        self._fields = Fields(resource, rule)

    def findings(self, failures: Sequence[Failure], applies: Any) -> list[Finding]:
        """Every violation, one error for each validation, and else one unknown for each field.

        `applies` is True, or the unknown that decides whether the rule runs on the resource.
        """
        violations, errors, unknowns = [], dict[str, list[Failure]](), []
        for failure in failures:
            if applies is not True or isinstance(failure.outcome, Unknown):
                unknowns.append(failure)
            elif failure.outcome is False:
                violations.append(self._violation(failure))
            else:
                errors.setdefault(failure.validation.check, []).append(failure)
        undecided = () if violations else self._unknowns(unknowns, applies)
        return [*violations, *map(self._errors, errors.values()), *undecided]

    def error_in_when(self, when: Expression, outcome: Any) -> Finding:
        return self._error("when", when, outcome, [None])

    def _violation(self, failure: Failure) -> Finding:
        validation, item = failure.validation, failure.item
        causes = causes_of_violation(validation, failure.bindings, item)
        around, masked = self._fields.evidence_around(causes.around), self._masked_for(item)
        named = names_on_the_way(self._resource.inputs.for_rules, item or ())
        paths = self._fields.leaves(causes.inputs) if self._rule.hides_values else causes.inputs
        own = self._fields.evidence([*paths, *named])
        is_as_before = causes.in_version_1 == paths and not named
        old = own if is_as_before else self._fields.evidence(causes.in_version_1)
        fields = [path for path in causes.inputs if path[-1:] != (SIZE,)]
        wording = validation.message_expression
        message = wording.program.outcome(masked) if wording else None
        return self._finding(
            "violation",
            message.strip() if isinstance(message, str) and message.strip() else validation.message,
            validation.check,
            item or next(iter(fields), ()),
            own + around,
            self._fields.released_evidence(causes.in_version_1, old),
            identity=old if old and old != own + around else None,
            is_in_given_values=self._fields.are_given(causes.inputs),
            explanation=self._explanation(validation.test.program, masked),
            suggestion=self._suggestion,
        )

    @cached_property
    def _suggestion(self) -> str | None:
        """A view's remediation is in Pulumi's names, which its user does not write."""
        remediation = self._rule.remediation
        if remediation is None or isinstance(self._resource, View):
            return None
        return suggestion(remediation.program, self._masked)

    def _unknowns(self, failures: Iterable[Failure], applies: Any) -> Iterator[Finding]:
        known_paths, seen = self._resource.inputs.for_rules.unknown_paths, set()
        for validation, outcome, _, item, _ in failures:
            unknown = depends_on(outcome, applies)
            paths = [known_paths[each] for each in unknown.sources if each in known_paths]
            path = self._fields.public(paths[0] if paths else item or ())
            if path not in seen:
                seen.add(path)
                evidence = self._fields.evidence(paths)
                origin = self._fields.place(()).resource.origin
                yield self._finding(
                    "unknown",
                    origin.explain(unknown),
                    validation.check,
                    path,
                    evidence,
                    evidence,
                    explanation=self._explanation(validation.test.program, self._masked_for(item)),
                    reasons=reasons_of(unknown),
                )

    def _errors(self, failures: Sequence[Failure]) -> Finding:
        first, validation = failures[0], failures[0].validation
        expression = (first.is_in_unless and validation.unless) or validation.test
        items = [each.item for each in failures]
        return self._error(validation.check, expression, first.outcome, items)

    def _error(
        self, check: str, expression: Expression, outcome: Any, items: Sequence[FieldPath | None]
    ) -> Finding:
        """Its evidence is all that went unchecked, so that accepting it hides no later change."""
        item, program = items[0], expression.program
        read = dict.fromkeys(path for each in items for path in fields_read(expression, each))
        paths = [*filter(None, items), *(path[1:] for path in read if path[0] == "self")]
        place = [item] if item else []
        is_traceable = not isinstance(outcome, Blocked | CostLimitError)
        masked = self._masked_for(item) if is_traceable else self._masked
        return self._finding(
            "error",
            f"The rule could not be evaluated: {self._cause(program, outcome, item)}",
            check,
            item or (),
            self._fields.evidence(self._fields.leaves(paths)),
            self._fields.released_evidence(place, self._fields.evidence(place)),
            explanation=self._explanation(program, masked) if is_traceable else (),
        )

    def _cause(self, program: Program, outcome: Any, item: FieldPath | None) -> str:
        if isinstance(outcome, Blocked):
            is_error = isinstance(outcome.value, EvalError)
            kind = "" if is_error else kind_of(outcome.value)
            return str(outcome.value) if is_error else f"forEach cannot go into a {kind} here"
        if isinstance(outcome, CostLimitError):
            return str(outcome)
        if not isinstance(outcome, EvalError):
            return f"its result is of type {kind_of(outcome)}, not bool"
        if self._rule.hides_values:
            return "an input is not of the form that it expects, and may hold a credential"
        return explain_error(program.outcome(self._masked_for(item)))

    def _masked_for(self, item: FieldPath | None) -> Bindings:
        if item is None:
            return self._masked
        return masked_item_bindings(self._rule, self._masked, self._resource.inputs, item)

    def _explanation(self, program: Program, masked: Bindings) -> tuple[tuple[str, str], ...]:
        return self._explain(program, masked) if self._explain else ()

    def _finding(
        self,
        status: Status,
        message: str,
        check: str,
        path: FieldPath,
        evidence: tuple[str, ...],
        old_evidence: tuple[str, ...],
        **details: Any,
    ) -> Finding:
        resource, steps, value = self._fields.place(path)
        return Finding(
            rule=self._rule_id,
            status=status,
            resource=resource,
            message=message,
            path=resource.origin.spell(steps),
            steps=steps,
            value=value,
            check=check,
            evidence=evidence,
            released_evidence=None if old_evidence == evidence else old_evidence,
            **details,
        )
