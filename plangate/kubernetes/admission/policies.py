"""The admission policies that a config gives, and their use on the objects of one stack."""

from collections.abc import Collection, Sequence

from plangate.documents.document import Document
from plangate.model.finding import RuleInfo
from plangate.model.paths import value_at
from plangate.model.resource import Resource
from plangate.model.results import Results

from ..custom_resources import CustomResources
from ..kinds import ADMISSION_GROUP, Kind, declares_object, patched_kind
from ..nearest import Choices
from ..schema_checks import FindDefinition
from .cluster import NAMESPACE, Cluster
from .dispatch import Dispatch
from .loader import Policy, load
from .request import requests_for


class AdmissionPolicies:
    """The Kubernetes objects in `--rules` files. Raises `InputError` for a broken one."""

    def __init__(self, documents: Sequence[Document], custom_resources: CustomResources) -> None:
        self._policies, self._objects = load(documents)
        self.infos = list(map(_info, self._policies))
        self._specs = {(kind.name, each.name): _spec(each) for each, kind in self._objects}
        for resource, _ in self._objects:
            custom_resources.in_rule_files.add(resource)

    def has(self, resource: Resource, kind: Kind) -> bool:
        """Whether the rule files hold this very policy or binding."""
        name = value_at(resource.inputs.values, ("metadata", "name"))
        key = kind.name, name if isinstance(name, str) else ""
        return key in self._specs and self._specs[key] == _spec(resource)

    def admission(self, find: FindDefinition, choices: Choices) -> "Admission":
        cluster = Cluster(find, choices)
        for resource, kind in self._objects:
            cluster.add(resource, kind, is_scanned=False)
        return Admission(self._policies, cluster)


class Admission:
    """The policies at work in one cluster, whose Namespaces and parameter objects they learn."""

    def __init__(self, policies: list[Policy], cluster: Cluster) -> None:
        self._policies = policies
        self._cluster = cluster
        self._kinds_read = {NAMESPACE, *(policy.param_kind for policy in policies)}

    def learn(self, resource: Resource, kind: Kind) -> None:
        if kind in self._kinds_read and resource.op != "read" and declares_object(kind, resource):
            self._cluster.add(resource, kind, is_scanned=True)

    def check(
        self, resource: Resource, kind: Kind, enabled: Collection[str], results: Results
    ) -> bool:
        """False where a Namespace or parameter object learnt later could change the findings."""
        policies = [policy for policy in self._policies if policy.name in enabled]
        # The server exempts policies and bindings, so that a bad policy can always be removed.
        if not policies or (kind.group == ADMISSION_GROUP and "AdmissionPolicy" in kind.name):
            return True
        patched = patched_kind(kind, resource)
        api = self._cluster.api(patched or kind, resource.file)
        requests = list(requests_for(resource, api, patched is not None))
        is_settled = True
        for policy in policies:
            dispatches = [Dispatch(policy, request, self._cluster, results) for request in requests]
            for dispatch in dispatches:
                results.findings += dispatch.findings()
                is_settled = is_settled and dispatch.is_settled
            if any(each.is_matched and not each.ignored_an_error for each in dispatches):
                results.matched.setdefault(policy.name, []).append(resource)
        return is_settled


def _spec(resource: Resource) -> object:
    return value_at(resource.inputs.values, ("spec",))


def _info(policy: Policy) -> RuleInfo:
    return RuleInfo(
        id=policy.name,
        title=f"ValidatingAdmissionPolicy {policy.name}",
        description="\n".join(validation.message for validation in policy.validations),
    )
