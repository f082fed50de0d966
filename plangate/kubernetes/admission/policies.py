"""The admission policies of a run."""

from collections.abc import Collection, Sequence

from plangate.documents.document import Document
from plangate.model.finding import RuleInfo
from plangate.model.resource import Resource, Stack
from plangate.model.results import Results

from ..crds.definition import Definitions
from ..custom_resources import CustomResources
from ..kinds import Kind, kind_of_type, kinds_in, patched_kind
from .cluster import NAMESPACE, Cluster
from .dispatch import Dispatch
from .loader import GROUP, Policy, load
from .objects import ApiKind
from .request import requests_for


class AdmissionPolicies:
    """From the Kubernetes objects in `--rules` files. Raises `InputError` for a broken one."""

    def __init__(self, documents: Sequence[Document], custom_resources: CustomResources) -> None:
        self._policies, others = load(documents)
        self._custom_resources = custom_resources
        self.infos = list(map(_info, self._policies))
        kinds = [NAMESPACE, *(policy.param_kind for policy in self._policies)]
        self._learnt: dict[str, list[Resource]] = {kind.resource_type: [] for kind in kinds if kind}
        self._cluster = self._new_cluster({})
        for resource in others:
            custom_resources.learn(resource)
            self.learn(resource)

    def learn(self, resource: Resource) -> None:
        """Remember a Namespace or a parameter object for all later checks."""
        if resource.type in self._learnt:
            self._learnt[resource.type].append(resource)
            self._cluster.add(resource)

    def check(self, stack: Stack, enabled: Collection[str], results: Results) -> None:
        if not (policies := self._enabled(enabled)):
            return
        cluster = self._new_cluster(self._custom_resources.defined_in(stack))
        for resource_type, learnt in self._learnt.items():
            for resource in (*learnt, *stack.by_type.get(resource_type, ())):
                cluster.add(resource)
        for kind, resource_type in kinds_in(stack):
            for resource in stack.by_type[resource_type]:
                _check(resource, kind, policies, cluster, results)

    def check_resource(
        self, resource: Resource, enabled: Collection[str], results: Results
    ) -> bool:
        """False where a Namespace or parameter object learnt later could change the findings."""
        kind, policies = kind_of_type(resource.type), self._enabled(enabled)
        return not (kind and policies) or _check(resource, kind, policies, self._cluster, results)

    def _enabled(self, enabled: Collection[str]) -> list[Policy]:
        return [policy for policy in self._policies if policy.name in enabled]

    def _new_cluster(self, own: Definitions) -> Cluster:
        return Cluster(lambda kind: ApiKind(kind, self._custom_resources.definition(kind, own)))


def _check(
    resource: Resource, kind: Kind, policies: list[Policy], cluster: Cluster, results: Results
) -> bool:
    # The server exempts policies and bindings, so that a bad policy can always be removed.
    if kind.group == GROUP and "AdmissionPolicy" in kind.name:
        return True
    patched = patched_kind(kind, resource)
    requests = list(requests_for(resource, cluster.api(patched or kind), patched is not None))
    is_settled = True
    for policy in policies:
        dispatches = [Dispatch(policy, request, cluster, results) for request in requests]
        for dispatch in dispatches:
            results.findings += dispatch.findings()
            is_settled = is_settled and dispatch.is_settled
        if any(dispatch.is_matched for dispatch in dispatches):
            results.matched.setdefault(policy.name, []).append(resource)
    return is_settled


def _info(policy: Policy) -> RuleInfo:
    return RuleInfo(
        id=policy.name,
        title=f"ValidatingAdmissionPolicy {policy.name}",
        description="\n".join(check.message for check in policy.checks),
    )
