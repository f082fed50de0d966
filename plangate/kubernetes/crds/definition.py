"""What a CRD, an XRD or a catalog file says of one kind."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from plangate.model.paths import value_at
from plangate_cel.unknowns import unknowns_in

from ..kinds import Kind
from ..schema.version import Version

CRD = "CustomResourceDefinition"
XRD = "CompositeResourceDefinition"
_DEFINING_KINDS = {("apiextensions.k8s.io", CRD), ("apiextensions.crossplane.io", XRD)}


class Definition(NamedTuple):
    """
    origin: names it in a message. versions: the served ones.
    is_complete: False where other versions may exist, so that an absence proves nothing.
    plural, namespaced: None where the source does not say.
    """

    group: str
    name: str
    origin: str
    versions: Mapping[str, Version]
    is_complete: bool = True
    plural: str | None = None
    namespaced: bool | None = None
    converts_by_webhook: bool = False

    def covers(self, kind: Kind) -> bool:
        is_same = (self.group, self.name) == (kind.group, kind.name)
        return is_same and (self.is_complete or kind.version in self.versions)


# By group and kind.
Definitions: TypeAlias = Mapping[tuple[str, str], Definition]


def defines_kinds(kind: Kind) -> bool:
    # No current server takes a v1beta1 CRD, whose schemas follow other rules.
    return (kind.group, kind.name) in _DEFINING_KINDS and kind.version != "v1beta1"


def definitions_of(kind: Kind, spec: Any, origin: str) -> Iterator[Definition]:
    """From the `spec` of a CRD or XRD. Gives nothing if a part that matters is unknown."""
    if not isinstance(spec, dict) or not isinstance(spec.get("versions"), list):
        return
    if unknowns_in(
        [spec.get(key) for key in ("group", "names", "claimNames", "scope", "versions")]
    ):
        return
    if kind.name == CRD:
        specs = [spec]
    else:
        from .crossplane import generated_specs

        specs = generated_specs(spec, kind.version)
    for each in specs:
        group, name = each.get("group"), value_at(each, ("names", "kind"))
        if isinstance(group, str) and isinstance(name, str):
            yield _definition(group, name, each, origin)


def _definition(group: str, name: str, spec: dict[str, Any], origin: str) -> Definition:
    namespaced = spec.get("scope") != "Cluster"
    versions = {}
    for entry in spec["versions"]:
        if value_at(entry, ("served",)) is not False and value_at(entry, ("name",)):
            kind = Kind(group, str(entry["name"]), name)
            raw = value_at(entry, ("schema", "openAPIV3Schema"))
            versions[kind.version] = Version(kind, raw, entry.get("subresources"), namespaced)
    plural = spec["names"].get("plural")
    return Definition(
        group,
        name,
        origin,
        versions,
        plural=plural if isinstance(plural, str) else None,
        namespaced=namespaced,
        converts_by_webhook=value_at(spec, ("conversion", "strategy")) == "Webhook",
    )
