"""Whether a policy or a binding applies to a request. The answer may rest on an unknown."""

from collections.abc import Iterable, Iterator
from typing import Any

from plangate.model.truth import Truth, all_of, any_of, negated
from plangate_cel import Unknown

from ..kinds import Kind
from .defaults import NAME_LABEL
from .definition import MatchResources, Requirement, ResourceRule, Selector
from .request import Request


def is_among(value: Any, choices: list[str]) -> Truth:
    return value if isinstance(value, Unknown) else value in choices


def selects(selector: Selector, labels: Any, name: Any = None) -> Truth:
    """`name` is that of a namespace, which is also a label of it however little else is known."""
    wanted = [Requirement(key, "In", [value]) for key, value in selector.match_labels.items()]
    return all_of(
        _meets(each, {NAME_LABEL: name} if name and each.key == NAME_LABEL else labels)
        for each in (*wanted, *selector.match_expressions)
    )


def _meets(requirement: Requirement, labels: Any) -> Truth:
    if isinstance(labels, Unknown):
        return labels
    holds: Truth = isinstance(labels, dict) and requirement.key in labels
    if holds and requirement.operator in ("In", "NotIn"):
        holds = is_among(labels[requirement.key], requirement.values)
    return holds if requirement.operator in ("In", "Exists") else negated(holds)


def matched_form(match: MatchResources, request: Request) -> tuple[Truth, Kind]:
    """By the resource rules alone. Gives the version in which the policy sees the object."""
    own = request.api.kind
    included, form = (
        _by_rules(match.resource_rules, match, request) if match.resource_rules else (True, own)
    )
    if included is False:
        return False, own
    excluded, _ = _by_rules(match.exclude_resource_rules, match, request)
    return all_of([included, negated(excluded)]), form


def _by_rules(
    rules: list[ResourceRule], match: MatchResources, request: Request
) -> tuple[Truth, Kind]:
    own = request.api.kind
    for form in (own, *(request.other_forms() if match.match_policy == "Equivalent" else ())):
        if (truth := any_of(_rule_matches(rule, form, request) for rule in rules)) is not False:
            return truth, form
    return False, own


def _rule_matches(rule: ResourceRule, form: Kind, request: Request) -> Truth:
    def listed(value: str, choices: Iterable[str]) -> bool:
        return any(each in ("*", value) for each in choices)

    namespaced = request.api.namespaced
    if not (
        listed(form.group, rule.api_groups)
        and listed(form.version, rule.api_versions)
        and listed(request.operation, rule.operations)
        and (rule.scope == "*" or namespaced in (None, rule.scope == "Namespaced"))
    ):
        return False
    # `deployments/*` covers the Deployment itself, and `deployments/status` does not.
    is_kind = any_of(request.api.is_called(each.removesuffix("/*")) for each in rule.resources)
    if is_kind is False or not rule.resource_names:
        return is_kind
    return all_of([is_kind, is_among(request.name, rule.resource_names)])


def selectors_match(match: MatchResources, request: Request, namespace_labels: Any) -> Truth:
    def truths() -> Iterator[Truth]:
        yield any_of(selects(match.object_selector, each) for each in request.labels())
        if request.is_for_namespace:
            yield selects(match.namespace_selector, request.labels()[0], request.name)
        elif request.namespace:
            yield selects(match.namespace_selector, namespace_labels, request.namespace)

    return all_of(truths())
