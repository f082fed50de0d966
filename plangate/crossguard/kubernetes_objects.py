"""CRD validation and admission policies, for objects that arrive one by one in any order."""

from plangate.kubernetes.checker import KubernetesChecker
from plangate.model.resource import Resource
from plangate.model.results import Results

from .pack import Pack


class KubernetesObjects:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._checker = KubernetesChecker(pack.checks.custom_resources, pack.checks.policies)

    def wants(self, resource_type: str) -> bool:
        return self._checker.wants(resource_type, self._pack.enabled)

    def check(self, resource: Resource, results: Results) -> None:
        self._checker.check_on_arrival(resource, self._pack.enabled, results)

    def finish(self, results: Results) -> None:
        self._checker.finish(self._pack.enabled, results)
