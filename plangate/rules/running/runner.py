"""Running one rule on one resource."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from plangate.model.finding import Finding
from plangate.model.paths import FieldPath
from plangate.model.resource import Resource
from plangate.model.results import Results
from plangate.rules.expressions.bindings import Bindings, item_scope, resource_scope
from plangate.rules.expressions.compiled import CompiledValidation
from plangate.rules.expressions.environment import ITEM_PATH
from plangate.rules.findings.writer import FindingWriter
from plangate.rules.format.definition import DEFAULT_OPERATIONS
from plangate.rules.format.item_paths import Blocked, Items
from plangate.rules.loading.rule import Rule
from plangate.rules.stack.resource_value import UNKNOWN_OPERATION
from plangate.rules.stack.stack_value import StackValue
from plangate_cel import CostLimitError, Unknown
from plangate_cel.unknowns import depends_on

_WHOLE: Items = [((), None)]


class _Failure(NamedTuple):
    """A result other than true."""

    validation: CompiledValidation
    outcome: Any
    scope: Bindings
    item: FieldPath | None = None


class RuleRunner:
    """A rule with its parameters settled. The caller matches the resource's type."""

    def __init__(self, rule: Rule, params: Mapping[str, Any]) -> None:
        self.rule = rule
        self.params = params
        self._compiled = rule.compiled
        self._operations: set[str | None] = set(rule.definition.match.operations)
        self._needs_operation = not self._operations.issuperset(DEFAULT_OPERATIONS)
        if not self._operations.isdisjoint(DEFAULT_OPERATIONS):
            self._operations.add(None)
        self._has_item_variables = any(each.reads_item for each in rule.compiled.variables.values())
        roots = {each.root for each in self._compiled.validations}
        #: If set, a resource with none of these inputs passes without any evaluation.
        self._roots = None if None in roots or self._compiled.when else tuple(roots)

    def scope(self, resource: Resource, stack: StackValue) -> Bindings:
        return resource_scope(self._compiled, self.params, resource, stack)

    def check(self, resource: Resource, stack: StackValue, results: Results) -> bool:
        """Add its findings to `results`. Gives whether the rule applies to the resource."""
        if resource.op not in self._operations:
            return False
        if self.rule.id in results.overruns.stopped:
            results.overruns.skip(self.rule.id)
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

    def _writer(self, resource: Resource, stack: StackValue, results: Results) -> FindingWriter:
        masked = self.scope(resource, stack.without_secrets)
        return FindingWriter(self.rule, resource, masked, results.explain)

    def _failures(self, resource: Resource, scope: Bindings, results: Results) -> list[_Failure]:
        failures: list[_Failure] = []
        values, observer = scope["self"], results.observer
        for validation in self._compiled.validations:
            if validation.root and type(values) is dict and validation.root not in values:
                continue
            if validation.exempt and validation.exempt.outcome(scope) is True:
                continue
            program, inner = validation.test.program, scope
            for path, item in validation.find_items(values) if validation.find_items else _WHOLE:
                if type(item) is Blocked:
                    failures += _behind(item, path, validation, scope)
                    continue
                if path and self._has_item_variables:
                    inner = item_scope(scope, path, item, path[-1])
                elif path:
                    scope["item"], scope["key"], scope[ITEM_PATH] = item, path[-1], path
                outcome = program.outcome(inner)
                if observer:
                    observer(self.rule.id, resource, program, inner, outcome)
                if outcome is not True:
                    failures.append(_Failure(validation, outcome, dict(inner), path or None))
                    if type(outcome) is CostLimitError:
                        results.overruns.record(self.rule.id)
                        return failures
        return failures


def _behind(
    blocked: Blocked, path: FieldPath, validation: CompiledValidation, scope: Bindings
) -> list[_Failure]:
    """An unknown that hides items does not matter if the validation holds for any item."""
    if not isinstance(blocked.value, Unknown):
        return [_Failure(validation, blocked, scope, path)]
    anything = depends_on(blocked.value)
    holds = validation.test.program.outcome(item_scope(scope, path, anything, anything)) is True
    return [] if holds else [_Failure(validation, blocked.value, scope, path)]


def _findings(failures: list[_Failure], applies: Any, writer: FindingWriter) -> list[Finding]:
    """Every violation, the first error, and the unknowns unless a violation settles the verdict."""
    violations: list[Finding] = []
    errors: list[Finding] = []
    unknowns: list[Finding | None] = []
    is_violated = applies is True and any(each.outcome is False for each in failures)
    for validation, outcome, scope, item in failures:
        check, program = validation.check, validation.test.program
        if applies is not True or isinstance(outcome, Unknown):
            if not is_violated:
                unknowns.append(writer.unknown(check, program, depends_on(outcome, applies), item))
        elif outcome is False:
            violations.append(writer.violation(validation, scope, item))
        elif not errors:
            errors.append(writer.error(check, program, outcome, item))
    return [*violations, *errors, *filter(None, unknowns)]
