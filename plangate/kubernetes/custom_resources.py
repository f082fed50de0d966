"""Custom resources against the definitions that a run knows."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Protocol

from plangate.model.finding import Finding
from plangate.model.paths import value_at
from plangate.model.resource import Resource, Stack, Unchecked
from plangate.model.results import Results

from . import CRD_SCHEMA, CRD_VALIDATION
from .crds.builtin import KIND, pod_identity_association
from .crds.definition import Definition, Definitions, defines_kinds, definitions_of
from .kinds import Kind, kind_of_type, kinds_in, patched_kind
from .schema.review import Review
from .schema.structural import SchemaError

_KINDS_NAMED = 20
_ADVICE = {
    "no-schema": "Custom resources with no schema were not validated: {}. "
    "Pass their CRDs with --crds.",
    "partial-object": "Patches and lists of custom resources were not validated, since they "
    "are not one whole object: {}.",
}


class _Source(Protocol):
    def find(self, kind: Kind) -> Definition | None: ...
    def kinds(self) -> Iterator[Kind]: ...


class CustomResources:
    """A definition in the same stack wins, then a learnt one, then `crds` in order.

    `crds` are files, directories or catalog URLs. Raises `InputError` for one that is no use.
    """

    def __init__(self, crds: Sequence[str], cache_directory: str | None) -> None:
        self._sources = [_source(each, cache_directory) for each in crds]
        self._given: dict[Kind, Definition | None] = {}
        self._learnt: dict[tuple[str, str], Definition] = {}
        self._read: dict[Resource, list[Definition]] = {}

    def learn(self, resource: Resource) -> None:
        """Remember a CRD or XRD for all later checks. Any other resource is ignored."""
        self._learnt.update({(each.group, each.name): each for each in self._defined_by(resource)})

    def learn_from(self, stack: Stack) -> None:
        """`learn` each of its resources."""
        self._learnt.update(self.defined_in(stack))

    def check(self, stack: Stack, enabled: Collection[str], results: Results) -> None:
        if CRD_SCHEMA not in enabled and CRD_VALIDATION not in enabled:
            return
        own = self.defined_in(stack)
        gaps: dict[str, Counter[Kind]] = {reason: Counter() for reason in _ADVICE}
        for kind, resource_type in kinds_in(stack):
            for resource in stack.by_type[resource_type] if kind.is_custom else ():
                if reason := self._check(resource, kind, own, enabled, results):
                    gaps[reason][kind] += 1
        results.unchecked += [_unchecked(reason, kinds) for reason, kinds in gaps.items() if kinds]

    def check_resource(
        self, resource: Resource, enabled: Collection[str], results: Results
    ) -> bool:
        """False for a custom resource that has no schema yet."""
        kind = kind_of_type(resource.type)
        is_wanted = CRD_SCHEMA in enabled or CRD_VALIDATION in enabled
        if kind is None or not kind.is_custom or not is_wanted:
            return True
        reason = self._check(resource, kind, {}, enabled, results)
        if reason == "partial-object":
            results.unchecked.append(_unchecked(reason, Counter([kind])))
        return reason != "no-schema"

    def schema_for(self, resource_type: str) -> dict[str, Any] | None:
        """The `openAPIV3Schema`."""
        kind = kind_of_type(resource_type)
        definition = kind and self.definition(kind, {})
        version = definition.versions.get(kind.version) if kind and definition else None
        return version.raw if version and isinstance(version.raw, dict) else None

    def known_types(self) -> list[str]:
        """Reads every definition. A catalog knows its kinds only in lower case."""
        learnt = [each.kind for known in self._learnt.values() for each in known.versions.values()]
        given = [kind for source in self._sources for kind in source.kinds()]
        return sorted({kind.resource_type for kind in (KIND, *learnt, *given)})

    def defined_in(self, stack: Stack) -> Definitions:
        return {
            (each.group, each.name): each
            for kind, resource_type in kinds_in(stack)
            if defines_kinds(kind)
            for resource in stack.by_type[resource_type]
            for each in self._defined_by(resource)
        }

    def definition(self, kind: Kind, own: Definitions) -> Definition | None:
        """`own` are the definitions in the object's stack."""
        key = kind.group, kind.name
        if found := own.get(key) or self._learnt.get(key):
            return found
        if kind not in self._given and kind.is_custom:
            found = next(filter(None, (source.find(kind) for source in self._sources)), None)
            self._given[kind] = found or (pod_identity_association() if kind == KIND else None)
        return self._given.get(kind)

    def _defined_by(self, resource: Resource) -> list[Definition]:
        kind = kind_of_type(resource.type)
        if kind is None or not defines_kinds(kind) or resource.op == "delete":
            return []
        if resource not in self._read:
            # Findings quote the schema, so a secret one is not used.
            spec = value_at(resource.inputs.masked.values, ("spec",))
            self._read[resource] = list(definitions_of(kind, spec, resource.id))
        return self._read[resource]

    def _check(
        self,
        resource: Resource,
        kind: Kind,
        own: Definitions,
        enabled: Collection[str],
        results: Results,
    ) -> str | None:
        """Gives the reason if the resource could not be checked."""
        if resource.op in ("delete", "read"):
            return None
        if patched_kind(kind, resource):
            return "partial-object"
        if (definition := self.definition(kind, own)) is None:
            return "no-schema"
        rule_ids = [each for each in (CRD_SCHEMA, CRD_VALIDATION) if each in enabled]
        for rule_id in rule_ids:
            results.matched.setdefault(rule_id, []).append(resource)
        if (version := definition.versions.get(kind.version)) is None:
            results.findings.append(_unserved(rule_ids[0], resource, kind, definition))
            return None
        try:
            Review(resource, version, results).run(rule_ids)
        except SchemaError as error:
            rule_id = error.rule_id if error.rule_id in rule_ids else rule_ids[0]
            message = f"The CRD of {kind.name} ({definition.origin}) cannot be used: {error}"
            results.findings.append(
                Finding(
                    rule=rule_id, status="error", resource=resource, message=message, check="crd"
                )
            )
        return None


def _source(place: str, cache_directory: str | None) -> _Source:
    if place.startswith(("http://", "https://")):
        from .crds.catalog import RemoteCatalog

        return RemoteCatalog(place, cache_directory)
    from .crds.files import CrdFiles

    return CrdFiles(place)


def _unserved(rule_id: str, resource: Resource, kind: Kind, definition: Definition) -> Finding:
    served = ", ".join(definition.versions) or "none"
    return Finding(
        rule=rule_id,
        status="violation",
        resource=resource,
        message=f"the CRD of {kind.name} does not serve version {kind.version}; it serves {served}",
        path="apiVersion",
        steps=("apiVersion",),
        value=resource.inputs.shown(("apiVersion",)),
        check="served",
        evidence=(kind.version,),
    )


def _unchecked(reason: str, counts: Counter[Kind]) -> Unchecked:
    names = sorted(f"{kind.name} ({kind.api_version})" for kind in counts)
    listed = ", ".join(names[:_KINDS_NAMED])
    if len(names) > _KINDS_NAMED:
        listed += f" and {len(names) - _KINDS_NAMED} more"
    return Unchecked(reason, counts.total(), _ADVICE[reason].format(listed))
