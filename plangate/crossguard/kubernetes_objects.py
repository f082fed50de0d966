"""CRD validation and admission policies, for objects that arrive one by one in any order."""

from plangate.kubernetes import CRD_SCHEMA, CRD_VALIDATION
from plangate.kubernetes.admission import AdmissionPolicies
from plangate.kubernetes.crds.definition import defines_kinds
from plangate.kubernetes.kinds import kind_of_type
from plangate.model.finding import Finding
from plangate.model.resource import Resource, Stack
from plangate.model.results import Results

from .pack import Pack


class KubernetesObjects:
    """Each is checked on arrival, and again at the end if a later one may change its verdict."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._objects: list[Resource] = []
        self._before_last_definition = 0
        self._unsettled: set[Resource] = set()

    def wants(self, resource_type: str) -> bool:
        if (kind := kind_of_type(resource_type)) is None:
            return False
        validates = CRD_SCHEMA in self._pack.enabled or CRD_VALIDATION in self._pack.enabled
        return (kind.is_custom and validates) or self._pack.checks.policies is not None

    def check(self, resource: Resource, results: Results) -> None:
        if (kind := kind_of_type(resource.type)) is None:
            return
        checks, enabled = self._pack.checks, self._pack.enabled
        if defines_kinds(kind):
            checks.custom_resources.learn(resource)
            self._before_last_definition = len(self._objects)
        self._objects.append(resource)
        own = Results()
        if not checks.custom_resources.check_resource(resource, enabled, own) or own.unchecked:
            self._unsettled.add(resource)
        results.findings += own.findings
        if checks.policies:
            checks.policies.learn(resource)
            results.findings += self._admit(checks.policies, resource)

    def _admit(self, policies: AdmissionPolicies, resource: Resource) -> list[Finding]:
        own = Results()
        if policies.check_resource(resource, self._pack.enabled, own):
            return own.findings
        # Its Namespace or a parameter object may still come, so only what is certain is said now.
        self._unsettled.add(resource)
        return [each for each in own.findings if each.status == "violation"]

    def finish(self, results: Results) -> None:
        """May repeat findings of `check`. Only this says what is unchecked."""
        checks, enabled = self._pack.checks, self._pack.enabled
        again = Stack.of(
            resource
            for index, resource in enumerate(self._objects)
            if index < self._before_last_definition or resource in self._unsettled
        )
        checks.custom_resources.check(again, enabled, results)
        if checks.policies:
            checks.policies.check(again, enabled, results)
