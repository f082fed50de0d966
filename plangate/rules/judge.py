"""Running one rule on one resource."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from plangate.model.finding import Finding
from plangate.model.paths import FieldPath
from plangate.model.resource import Resource
from plangate.model.results import Results
from plangate_cel import CostLimitError, Program, Unknown
from plangate_cel.unknowns import depends_on

from .compiled import CompiledValidation
from .definition import DEFAULT_OPERATIONS
from .findings import FindingWriter
from .item_paths import Blocked, items_at
from .rule import Rule
from .scope import Scope, item_scope, resource_scope
from .stack import StackView
from .views import UNKNOWN_OPERATION

_WHOLE: list[tuple[FieldPath, Any]] = [((), None)]


class _Failure(NamedTuple):
    """A result other than true."""

    validation: CompiledValidation
    outcome: Any
    scope: Scope
    item: FieldPath | None = None


class Judge:
    """A rule with its parameters settled. The caller matches the resource's type."""

    def __init__(self, rule: Rule, params: Mapping[str, Any]) -> None:
        self.rule = rule
        self.params = params
        self._compiled = rule.compiled
        self._operations: set[str | None] = set(rule.definition.match.operations)
        self._needs_operation = not self._operations.issuperset(DEFAULT_OPERATIONS)
        if not self._operations.isdisjoint(DEFAULT_OPERATIONS):
            self._operations.add(None)
        roots = {each.root for each in self._compiled.validations}
        #: If set, a resource with none of these inputs passes without any evaluation.
        self._roots = None if None in roots or self._compiled.when else tuple(roots)

    def scope(self, resource: Resource, stack: StackView) -> Scope:
        return resource_scope(self._compiled, self.params, resource, stack)

    def check(self, resource: Resource, stack: StackView, results: Results) -> bool:
        """Add its findings to `results`. Gives whether the rule applies to the resource."""
        if resource.op not in self._operations:
            return False
        if self._roots:
            values = resource.inputs.values
            if type(values) is dict and values.keys().isdisjoint(self._roots):
                return True
        scope = resource_scope(self._compiled, self.params, resource, stack)
        when = self._compiled.when
        applies = when.program.outcome(scope) if when else True
        if applies is False:
            return False
        if when and applies is not True and not isinstance(applies, Unknown):
            writer = self._writer(resource, stack, results)
            results.findings.append(writer.error("when", when.program, applies, None))
        elif failures := self._failures(resource, scope, results):
            if resource.op is None and self._needs_operation:
                applies = depends_on(applies, UNKNOWN_OPERATION)
            results.findings += _findings(failures, applies, self._writer(resource, stack, results))
        return True

    def _writer(self, resource: Resource, stack: StackView, results: Results) -> FindingWriter:
        masked = self.scope(resource, stack.without_secrets)
        return FindingWriter(self.rule, resource, masked, results.explain)

    def _failures(self, resource: Resource, scope: Scope, results: Results) -> list[_Failure]:
        failures: list[_Failure] = []
        values, witness = scope["self"], results.witness
        for validation in self._compiled.validations:
            if validation.root and type(values) is dict and validation.root not in values:
                continue
            if validation.exempt and validation.exempt.outcome(scope) is True:
                continue
            program = validation.test.program
            for path, item in items_at(values, validation.items) if validation.items else _WHOLE:
                if type(item) is Blocked:
                    if not isinstance(item.value, Unknown):
                        failures.append(_Failure(validation, item, scope, path))
                    elif not _holds_for_any_item(program, scope, path, item.value):
                        failures.append(_Failure(validation, item.value, scope, path))
                    continue
                inner = item_scope(scope, path, item, path[-1]) if path else scope
                outcome = program.outcome(inner)
                if witness:
                    witness(self.rule.id, resource, program, inner, outcome)
                if outcome is not True:
                    failures.append(_Failure(validation, outcome, inner, path or None))
                    if type(outcome) is CostLimitError:
                        return failures
        return failures


def _holds_for_any_item(program: Program, scope: Scope, path: FieldPath, hidden: Unknown) -> bool:
    """Then it does not matter which items the unknown at `path` hides."""
    anything = depends_on(hidden)
    return program.outcome(item_scope(scope, path, anything, anything)) is True


def _findings(failures: list[_Failure], applies: Any, writer: FindingWriter) -> list[Finding]:
    """Every violation, the first error, and the unknowns unless a violation settles the verdict."""
    violations: list[Finding] = []
    errors: list[Finding] = []
    unknowns: dict[str, Finding] = {}
    is_violated = applies is True and any(each.outcome is False for each in failures)
    for validation, outcome, scope, item in failures:
        check, program = validation.check, validation.test.program
        if applies is not True or isinstance(outcome, Unknown):
            if not is_violated:
                finding = writer.unknown(check, program, depends_on(outcome, applies), item)
                unknowns.setdefault(finding.path, finding)
        elif outcome is False:
            violations.append(writer.violation(validation, scope, item))
        elif not errors:
            errors.append(writer.error(check, program, outcome, item))
    return [*violations, *errors, *unknowns.values()]
