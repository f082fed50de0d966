"""Turning results other than true into findings that show no secret.

Verdicts come from the plaintext. Every piece of text comes from a second evaluation on masked
inputs, where a result that read a secret is unknown and so cannot be printed.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from plangate.evaluation.causes import Cause, CauseSearch, causes_of
from plangate.model.embedded import Embedded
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
from plangate.rules.functions.links import FIELD_OPERAND
from plangate.rules.stack.resource_value import SURROUNDINGS
from plangate_cel import CostLimitError, EvalError, Program, Unknown
from plangate_cel.trace import Trace
from plangate_cel.tree import Call
from plangate_cel.unknowns import depends_on
from plangate_cel.values import kind_of

from .fields import Fields

_OTHER_RESOURCES = ("stack",)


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


class _RuleCauses(CauseSearch):
    """Leaves out the name by which a resource is looked for: Pulumi makes up a new one in each
    preview, and a baseline would not hold."""

    def causes(self, trace: Trace) -> Iterator[Cause]:
        if isinstance(trace.node, Call) and trace.node.name in FIELD_OPERAND:
            yield Cause(_OTHER_RESOURCES)
            for field in trace.children[FIELD_OPERAND[trace.node.name]]:
                yield from self.causes(field)
        else:
            yield from super().causes(trace)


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
        self._explain = None if rule.hides_values else explain
        self._fields = Fields(resource, rule.named_keys, rule.hides_values)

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
        causes, masked = self._causes(failure), self._masked_for(item)
        paths = [each.path[1:] for each in causes if each.path[0] == "self"]
        old_paths = [
            each.path[1:] for each in causes if each.path[0] == "self" and each.in_version_1
        ]
        around = [each.path[1:] for each in causes if each.path[0] == "resource"]
        evidence = self._fields.evidence(paths) + self._fields.evidence_around(around)
        old_paths = old_paths or ([item] if item else [])
        is_as_before = old_paths == paths and not around
        wording = validation.message_expression
        message = wording.program.outcome(masked) if wording else None
        return self._finding(
            "violation",
            message.strip() if isinstance(message, str) and message.strip() else validation.message,
            validation.check,
            item or next(iter(paths), ()),
            evidence,
            evidence if is_as_before else self._fields.evidence(old_paths),
            explanation=self._explanation(validation.test.program, masked),
            suggestion=self._suggestion,
        )

    def _causes(self, failure: Failure) -> list[Cause]:
        """Paths that start with `self` or `resource`. Failing those, all that it could read."""
        test, item = failure.validation.test, failure.item
        own: FieldPath = ("self", *(item or ()))
        is_scalar = bool(item) and not isinstance(failure.bindings["item"], dict | list)
        traced = []
        if not is_scalar or any(read[0] == "resource" for read in test.reads):
            roots = {"self": ("self",), "item": own, "resource": ("resource",)}
            traced = causes_of(test.program, failure.bindings, roots, _RuleCauses)
        traced = [each._replace(path=_with_inputs_as_self(each.path)) for each in traced]
        around = [each for each in traced if each.path[0] == "resource" and _surrounds(each.path)]
        inputs = [each for each in traced if each.path[0] == "self" and each.path[1:]]
        if item and any(isinstance(step, Embedded) for step in item):
            # The text around an item changes with its layout, and with every other item.
            inputs = [each for each in inputs if not _holds(each.path, own)]
        if is_scalar or (item and not inputs):
            return [Cause(own), *around]
        if inputs or around or any(each.path == _OTHER_RESOURCES for each in traced):
            return inputs + around
        return [Cause(path, False) for path in _read_by(test, item)]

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
        read = dict.fromkeys(path for each in items for path in _read_by(expression, each))
        paths = [*filter(None, items), *(path[1:] for path in read if path[0] == "self")]
        is_traceable = not isinstance(outcome, Blocked | CostLimitError)
        masked = self._masked_for(item) if is_traceable else self._masked
        return self._finding(
            "error",
            f"The rule could not be evaluated: {self._cause(program, outcome, item)}",
            check,
            item or (),
            self._fields.evidence(self._fields.leaves(paths)),
            self._fields.evidence([item] if item else []),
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


def _with_inputs_as_self(path: FieldPath) -> FieldPath:
    return ("self", *path[2:]) if path[:2] == ("resource", "inputs") else path


def _holds(outer: FieldPath, inner: FieldPath) -> bool:
    return len(outer) < len(inner) and inner[: len(outer)] == outer


def _surrounds(path: FieldPath) -> bool:
    return len(path) > 1 and path[1] in SURROUNDINGS


def _read_by(expression: Expression, item: FieldPath | None) -> Iterator[FieldPath]:
    """The fields of the resource that its syntax tree names."""
    for read in sorted(expression.reads):
        path = ("self", *(item or ()), *read[1:]) if read[0] == "item" else read
        path = _with_inputs_as_self(path)
        if path[0] == "self" or (path[0] == "resource" and path[1:2] == ("options",)):
            yield path
