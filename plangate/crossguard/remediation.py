"""CrossGuard's `Remediate`, for the rules at the level `remediate`."""

from collections.abc import Iterator
from typing import Any

from pulumi.runtime.proto import analyzer_pb2

from plangate.model.resource import Resource, Stack
from plangate.model.results import Results
from plangate.model.unknowns import explain_error
from plangate.rules.expressions.remediation import corrections
from plangate.rules.running.runner import RuleRunner
from plangate.rules.stack.stack_value import StackValue
from plangate_cel import EvalError, Program, Unknown

from .diagnostics import inert
from .overlay import overlay
from .pack import Pack
from .resources import registered
from .rule_needs import needs_stack


def remediate(pack: Pack, request: Any) -> Iterator[Any]:
    """Changes `request.properties`, so that each remediation starts from the one before."""
    resource = None
    for runner in pack.rules.for_type(request.type):
        rule, remediation = runner.rule.info, runner.rule.compiled.remediation
        is_wanted = pack.enabled[rule.id].enforcement == "remediate"
        if not is_wanted or remediation is None or needs_stack(runner.rule):
            continue
        resource = resource or registered(request)
        view = StackValue(Stack.of([resource], complete=False))
        if not _is_violated(pack, runner, resource, view):
            continue
        answer = analyzer_pb2.Remediation(policyName=rule.id, description=inert(rule.title))
        masked = _outcome(remediation.program, runner, resource, view.without_secrets)
        changes = _outcome(remediation.program, runner, resource, view)
        if not isinstance(changes, dict):
            answer.diagnostic = inert(f"Not remediated: {_obstacle(changes, masked)}")
            yield answer
        elif changes:
            answer.properties.CopyFrom(
                overlay(request.properties, resource.inputs, changes, masked)
            )
            request.properties.CopyFrom(answer.properties)
            resource = None
            yield answer


def _is_violated(pack: Pack, runner: RuleRunner, resource: Resource, view: StackValue) -> bool:
    results = Results()
    runner.check(resource, view, results)
    return any(each.status == "violation" for each in pack.gate.judge(results.findings))


def _outcome(
    program: Program, runner: RuleRunner, resource: Resource, view: StackValue
) -> dict[str, Any] | Unknown | EvalError:
    try:
        return corrections(program, runner.scope(resource, view))
    except EvalError as error:
        return error


def _obstacle(outcome: Unknown | EvalError, masked: object) -> str:
    if isinstance(outcome, Unknown):
        return "the remediation depends on a value that is not known here"
    return explain_error(masked)
