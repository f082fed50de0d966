"""The one entry point for checking Kubernetes objects, in a scan or in a policy pack."""

from collections.abc import Callable, Collection, Sequence

from plangate.model.resource import Resource, Stack
from plangate.model.results import Results

from . import CRD_SCHEMA, CRD_VALIDATION
from .admission import AdmissionPolicies
from .crds.definition import defines_kinds
from .custom_resources import CustomResources
from .kinds import kind_of_type


class KubernetesChecker:
    """For one scan or one run of a pack. `enabled` holds the ids of the rules that run."""

    def __init__(self, given: CustomResources, policies: AdmissionPolicies | None) -> None:
        self._given = given
        self._policies = policies
        self._arrived: list[Resource] = []
        self._before_last_definition = 0
        self._unsettled: set[Resource] = set()

    def check(
        self,
        stacks: Sequence[Stack],
        enabled_for: Callable[[Stack], Collection[str]],
        results: Results,
    ) -> None:
        for stack in stacks:
            self._given.learn_from(stack)
        for stack in stacks:
            self._given.check(stack, enabled_for(stack), results)
            if self._policies:
                self._policies.check(stack, enabled_for(stack), results)

    def wants(self, resource_type: str, enabled: Collection[str]) -> bool:
        if (kind := kind_of_type(resource_type)) is None:
            return False
        validates = CRD_SCHEMA in enabled or CRD_VALIDATION in enabled
        return ((kind.is_custom or defines_kinds(kind)) and validates) or self._policies is not None

    def check_on_arrival(
        self, resource: Resource, enabled: Collection[str], results: Results
    ) -> None:
        if (kind := kind_of_type(resource.type)) is None:
            return
        if defines_kinds(kind):
            self._given.learn(resource)
            self._before_last_definition = len(self._arrived)
        self._arrived.append(resource)
        own = Results(matched=results.matched)
        if not self._given.check_resource(resource, enabled, own) or own.unchecked:
            self._unsettled.add(resource)
        results.findings += own.findings
        if self._policies:
            self._policies.learn(resource)
            own = Results(matched=results.matched)
            if self._policies.check_resource(resource, enabled, own):
                results.findings += own.findings
            else:
                self._unsettled.add(resource)
                results.findings += [each for each in own.findings if each.status == "violation"]

    def finish(self, enabled: Collection[str], results: Results) -> None:
        again = Stack.of(
            resource
            for index, resource in enumerate(self._arrived)
            if index < self._before_last_definition or resource in self._unsettled
        )
        self.check([again], lambda _: enabled, results)

    def notes(self) -> list[str]:
        return []
