"""Crossplane's PodIdentityAssociation, which is checked with no flag."""

from functools import cache

from ..kinds import Kind
from .definition import Definition
from .shapes import CONDITIONS, FLAG, TEXT, TEXT_MAP, Raw, choice, record, required_texts, texts

KIND = Kind("eks.aws.m.upbound.io", "v1beta1", "PodIdentityAssociation")

_REFERABLE = ("clusterName", "roleArn", "targetRoleArn")
_ONLY_OBSERVED = (
    "!('*' in self.managementPolicies || 'Create' in self.managementPolicies"
    " || 'Update' in self.managementPolicies)"
)


@cache
def pod_identity_association() -> Definition:
    from ..schema.version import Version

    schema = record({"spec": _spec(), "status": _status()}, required="spec")
    return Definition(
        KIND.group,
        KIND.name,
        "the built-in CRD",
        {KIND.version: Version(KIND, schema, {"status": {}}, namespaced=True)},
        plural="podidentityassociations",
        namespaced=True,
    )


def _settings() -> Raw:
    names = " ".join((*_REFERABLE, "namespace", "serviceAccount"))
    return texts(names) | {"disableSessionTags": FLAG, "tags": TEXT_MAP}


def _parameters() -> Raw:
    policy = {
        "resolution": choice("Required Optional", default="Required"),
        "resolve": choice("Always IfNotPresent"),
    }
    shared = {"namespace": TEXT, "policy": record(policy)}
    ways = {
        "Ref": record(shared | {"name": TEXT}, required="name"),
        "Selector": record(shared | {"matchControllerRef": FLAG, "matchLabels": TEXT_MAP}),
    }
    return _settings() | {name + way: each for name in _REFERABLE for way, each in ways.items()}


def _spec() -> Raw:
    actions = choice("Observe Create Update Delete LateInitialize *")
    default_provider = {"kind": "ClusterProviderConfig", "name": "default"}
    properties = {
        "forProvider": record(_parameters() | {"region": TEXT}, required="region"),
        "initProvider": record(_parameters()),
        "managementPolicies": {"type": "array", "items": actions, "default": ["*"]},
        "providerConfigRef": required_texts("kind name") | {"default": default_provider},
        "writeConnectionSecretToRef": required_texts("name"),
    }
    rules = [_needed("namespace", "__namespace__"), _needed("serviceAccount", "serviceAccount")]
    return record(properties, required="forProvider") | {"x-kubernetes-validations": rules}


def _needed(name: str, in_cel: str) -> Raw:
    return {
        "rule": f"{_ONLY_OBSERVED} || has(self.forProvider.{in_cel})"
        f" || (has(self.initProvider) && has(self.initProvider.{in_cel}))",
        "message": f"spec.forProvider.{name} is a required parameter",
    }


def _status() -> Raw:
    observed = texts("associationArn associationId externalId id region") | {"tagsAll": TEXT_MAP}
    return record(
        {
            "atProvider": record(_settings() | observed),
            "conditions": CONDITIONS,
            "lastHandledReconcileAt": TEXT,
            "observedGeneration": {"type": "integer"},
        }
    )
