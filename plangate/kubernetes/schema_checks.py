"""One object against the schema of its kind, be that a CRD's or Kubernetes' own."""

from collections.abc import Callable, Collection
from typing import TypeAlias

from plangate.model.paths import value_at
from plangate.model.resource import Resource
from plangate.model.results import Results

from . import CRD_SCHEMA, CRD_VALIDATION, K8S_SCHEMA
from .crds.definition import Definition
from .gaps import NO_SCHEMA, UNSERVED, Gaps
from .kinds import Kind, has_misspelt_group, patched_kind
from .own_kinds.check import field_findings, unserved_findings

# Gives the definition of a kind for an object in the given file.
FindDefinition: TypeAlias = Callable[[Kind, str], Definition | None]


def check_schema(
    resource: Resource,
    kind: Kind,
    find: FindDefinition,
    enabled: Collection[str],
    results: Results,
    gaps: Gaps,
) -> None:
    crd_rules = [each for each in (CRD_SCHEMA, CRD_VALIDATION) if each in enabled]
    is_custom = kind.is_custom and not has_misspelt_group(kind)
    if (is_custom and not crd_rules) or patched_kind(kind, resource):
        return
    if not kind.served and (definition := find(kind, resource.file)):
        if crd_rules:
            from .schema.review import review

            review(resource, kind, definition, crd_rules, results)
    elif is_custom:
        gaps.add_kind(NO_SCHEMA, kind)
    elif K8S_SCHEMA in enabled:
        results.matched.setdefault(K8S_SCHEMA, []).append(resource)
        kind = _as_written(kind, resource)
        if served := kind.served:
            results.findings += field_findings(resource, served)
        else:
            results.findings += unserved_findings(resource, kind)
            gaps.add_kind(UNSERVED, kind)
    elif not kind.served:
        gaps.add_kind(UNSERVED, kind)


def _as_written(kind: Kind, resource: Resource) -> Kind:
    """A manifest that says `core/v1` has the same resource type as one that says `v1`."""
    written = value_at(resource.inputs.unsearched.masked.values, ("apiVersion",))
    is_own = isinstance(written, str) and not resource.origin.names_objects
    return Kind.of(written, kind.name) if is_own else kind
