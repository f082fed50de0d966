"""Resource types as Kubernetes kinds, and what is known of Kubernetes' own."""

from collections.abc import Iterator
from typing import NamedTuple

from plangate.model.resource import Resource, Stack

_PREFIX = "kubernetes:"
# Pulumi components and Helm releases, which are never sent to an API server.
_PULUMI_MODULES = frozenset({"helm.sh", "yaml", "kustomize"})
# Many other groups end in `.k8s.io`, and are served by CRDs.
_BUILT_IN_GROUPS = frozenset({
    "apps", "autoscaling", "batch", "extensions", "meta", "policy",
    "admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io",
    "auditregistration.k8s.io", "authentication.k8s.io", "authorization.k8s.io",
    "certificates.k8s.io", "coordination.k8s.io", "discovery.k8s.io", "events.k8s.io",
    "flowcontrol.apiserver.k8s.io", "internal.apiserver.k8s.io", "networking.k8s.io",
    "node.k8s.io", "rbac.authorization.k8s.io", "resource.k8s.io", "scheduling.k8s.io",
    "settings.k8s.io", "storage.k8s.io", "storagemigration.k8s.io",
})  # fmt: skip
_CORE_KINDS = frozenset({
    "Binding", "ComponentStatus", "ConfigMap", "Endpoints", "Event", "LimitRange", "Namespace",
    "Node", "PersistentVolume", "PersistentVolumeClaim", "Pod", "PodTemplate",
    "ReplicationController", "ResourceQuota", "Secret", "Service", "ServiceAccount",
})  # fmt: skip
CLUSTER_SCOPED = frozenset({
    "APIService", "CSIDriver", "CSINode", "CertificateSigningRequest", "ClusterRole",
    "ClusterRoleBinding", "ClusterTrustBundle", "ComponentStatus", "CustomResourceDefinition",
    "DeviceClass", "DeviceTaintRule", "FlowSchema", "IPAddress", "IngressClass",
    "MutatingAdmissionPolicy", "MutatingAdmissionPolicyBinding", "MutatingWebhookConfiguration",
    "Namespace", "Node", "PersistentVolume", "PodSecurityPolicy", "PriorityClass",
    "PriorityLevelConfiguration", "ResourceSlice", "RuntimeClass", "SelfSubjectAccessReview",
    "SelfSubjectReview", "SelfSubjectRulesReview", "ServiceCIDR", "StorageClass", "StorageVersion",
    "StorageVersionMigration", "SubjectAccessReview", "TokenReview", "ValidatingAdmissionPolicy",
    "ValidatingAdmissionPolicyBinding", "ValidatingWebhookConfiguration", "VolumeAttachment",
    "VolumeAttributesClass",
})  # fmt: skip


class Kind(NamedTuple):
    """`group` is empty for the core group."""

    group: str
    version: str
    name: str

    @classmethod
    def of(cls, api_version: str, name: str) -> "Kind":
        group, _, version = api_version.rpartition("/")
        return cls(group, version, name)

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}" if self.group else self.version

    @property
    def resource_type(self) -> str:
        return f"{_PREFIX}{self.group or 'core'}/{self.version}:{self.name}"

    @property
    def is_custom(self) -> bool:
        """A custom resource with a mistaken `apiVersion` often looks like one of the core group."""
        if self.group:
            return self.group not in _BUILT_IN_GROUPS
        name = self.name.removesuffix("Patch").removesuffix("List")
        return self.version != "v1" or name not in _CORE_KINDS


def kind_of_type(resource_type: str) -> Kind | None:
    """None for a type that is no Kubernetes object."""
    api_version, _, name = resource_type.removeprefix(_PREFIX).rpartition(":")
    group, _, version = api_version.rpartition("/")
    if not resource_type.startswith(_PREFIX) or not group or group in _PULUMI_MODULES:
        return None
    return Kind("" if group == "core" else group, version, name)


def kinds_in(stack: Stack) -> Iterator[tuple[Kind, str]]:
    """Each with its key in `by_type`, whose other groups are left unbuilt."""
    for resource_type in stack.by_type:
        if kind := kind_of_type(resource_type):
            yield kind, resource_type


def patched_kind(kind: Kind, resource: Resource) -> Kind | None:
    """For Pulumi's `...Patch` and `...List` resources, which are not one whole object."""
    if resource.origin.is_manifest or not kind.name.endswith(("Patch", "List")):
        return None
    values = resource.inputs.values
    if isinstance(values, dict):
        # A CRD may call its own kind `AllowList` or `ConfigPatch`.
        is_list = kind.name.endswith("List") and "items" in values
        if values.get("kind") == kind.name and not is_list:
            return None
    return kind._replace(name=kind.name.removesuffix("Patch" if kind.name[-1] == "h" else "List"))


def usual_plural(name: str) -> str:
    """Right for all of Kubernetes' own kinds, and for most others."""
    word = name.lower()
    if word == "endpoints":
        return word
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "ch", "sh")) else f"{word}s"
