"""CRD validation and admission policies, for objects that arrive one by one in any order."""

from plangate.kubernetes import CRD_SCHEMA, CRD_VALIDATION
from plangate.kubernetes.crds.definition import defines_kinds
from plangate.kubernetes.kinds import kind_of_type
from plangate.model.resource import Resource, Stack
from plangate.model.results import Results

from .pack import Pack


class KubernetesObjects:
    """Each is checked on arrival, and again at the end if a later one may change its verdict."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._objects: list[Resource] = []
        self._before_last_definition = 0
        self._unchecked: set[Resource] = set()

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
        has_schema = checks.custom_resources.check_resource(resource, enabled, results)
        if not has_schema or results.unchecked:
            self._unchecked.add(resource)
        if checks.policies:
            checks.policies.learn(resource)
            checks.policies.check_resource(resource, enabled, results)

    def finish(self, results: Results) -> None:
        """May repeat findings of `check`. Only this says what is unchecked."""
        checks, enabled = self._pack.checks, self._pack.enabled
        again = [
            resource
            for index, resource in enumerate(self._objects)
            if index < self._before_last_definition or resource in self._unchecked
        ]
        checks.custom_resources.check(Stack.of(again), enabled, results)
        if checks.policies:
            checks.policies.check(Stack.of(self._objects), enabled, results)
