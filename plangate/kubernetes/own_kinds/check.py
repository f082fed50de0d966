"""The rule `k8s-schema`: whether the server has an object's kind and fields."""

from collections.abc import Iterator

from plangate.model.errors import did_you_mean
from plangate.model.evidence import evidence_at
from plangate.model.finding import Finding
from plangate.model.paths import FieldPath, value_at
from plangate.model.resource import Resource

from .. import K8S_SCHEMA
from ..kinds import Kind, served_kinds
from ..schema.problems import Problem, server_path
from .fields import find_problems
from .table import ServedKind, table


def field_findings(resource: Resource, served: ServedKind) -> Iterator[Finding]:
    problems: list[Problem] = []
    inputs = resource.inputs
    find_problems(inputs.with_nulls, served.type, (), problems)
    for problem in problems:
        steps = problem.steps
        message = f"{server_path(steps) or 'the object'} {problem.complaint}{problem.hint}"
        if (secret := inputs.secret_around(steps)) not in (None, steps):
            steps = secret or ()
            message = f"a value inside the secret {server_path(steps)} {problem.complaint}"
        yield _finding(resource, steps, problem.keyword, message)


def unserved_findings(resource: Resource, kind: Kind) -> Iterator[Finding]:
    """For an object outside the groups of CRDs, of a kind that the server does not have."""
    known = served_kinds()
    start = f"Kubernetes {table().release} has no {kind.name} in {kind.api_version}"
    if versions := [each.api_version for each in known if each.name == kind.name]:
        message = f"{start}; it is served in {', '.join(versions)}"
        yield _finding(resource, ("apiVersion",), "served", message)
    # Without metadata it is most likely another tool's config, such as a kubeconfig.
    elif value_at(resource.inputs.values, ("metadata",)) is not None:
        hint = did_you_mean(kind.name, [each.name for each in known])
        yield _finding(resource, ("kind",), "served", start + hint)


def _finding(resource: Resource, steps: FieldPath, check: str, message: str) -> Finding:
    """It shows no value: a misplaced one may be a password that nobody marked as secret."""
    return Finding(
        rule=K8S_SCHEMA,
        status="violation",
        resource=resource,
        message=message,
        path=server_path(steps),
        steps=steps,
        check=check,
        evidence=evidence_at(resource.inputs, [steps]),
    )
