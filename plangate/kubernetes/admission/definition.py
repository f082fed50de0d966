"""The fields of a policy and of a binding. A misspelt one would silently weaken the policy."""

from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")
Some: TypeAlias = Annotated[list[T], Meta(min_length=1)]
Text: TypeAlias = Annotated[str, Meta(min_length=1)]


class _Strict(Struct, frozen=True, forbid_unknown_fields=True, rename="camel"):
    pass


class Requirement(_Strict, frozen=True):
    key: str
    operator: Literal["In", "NotIn", "Exists", "DoesNotExist"]
    values: list[str] = []


class Selector(_Strict, frozen=True):
    match_labels: dict[str, str] = {}
    match_expressions: list[Requirement] = []


class ResourceRule(_Strict, frozen=True):
    api_groups: Some[str]
    api_versions: Some[str]
    operations: Some[Literal["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]]
    resources: Some[str]
    resource_names: list[str] = []
    scope: Literal["Cluster", "Namespaced", "*"] = "*"


class MatchResources(_Strict, frozen=True):
    resource_rules: list[ResourceRule] = []
    exclude_resource_rules: list[ResourceRule] = []
    namespace_selector: Selector = Selector()
    object_selector: Selector = Selector()
    match_policy: Literal["Equivalent", "Exact"] = "Equivalent"


class Named(_Strict, frozen=True):
    name: Text
    expression: Text


class Validation(_Strict, frozen=True):
    expression: Text
    message: str = ""
    message_expression: str = ""
    reason: str = ""


class AuditAnnotation(_Strict, frozen=True):
    key: Text
    value_expression: Text


class ParamKind(_Strict, frozen=True):
    api_version: Text
    kind: Text


class PolicySpec(_Strict, frozen=True):
    match_constraints: MatchResources
    param_kind: ParamKind | None = None
    match_conditions: list[Named] = []
    variables: list[Named] = []
    validations: list[Validation] = []
    audit_annotations: list[AuditAnnotation] = []
    failure_policy: Literal["Fail", "Ignore"] = "Fail"


class ParamRef(_Strict, frozen=True):
    name: str = ""
    namespace: str = ""
    selector: Selector | None = None
    parameter_not_found_action: Literal["Allow", "Deny"] = "Deny"


class BindingSpec(_Strict, frozen=True):
    policy_name: Text
    validation_actions: Some[Literal["Deny", "Warn", "Audit"]]
    param_ref: ParamRef | None = None
    match_resources: MatchResources = MatchResources()


class Metadata(Struct, frozen=True):
    name: Text


class _Object(_Strict, frozen=True, kw_only=True):
    api_version: str
    kind: str
    metadata: Metadata
    status: Any = None


class PolicyObject(_Object, frozen=True):
    spec: PolicySpec


class BindingObject(_Object, frozen=True):
    spec: BindingSpec
