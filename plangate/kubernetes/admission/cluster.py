"""The Namespaces and parameter objects that a cluster would hold, as far as the inputs show."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from plangate.model.resource import Resource
from plangate_cel import Unknown

from ..kinds import Kind
from ..truth import Truth, all_of
from .defaults import NAME_LABEL
from .definition import ParamRef
from .matching import is_among, selects
from .objects import ApiKind, metadata_field

NAMESPACE = Kind("", "v1", "Namespace")
INITIAL_NAMESPACES = ("default", "kube-system", "kube-public", "kube-node-lease")
_UNDECLARED = "no input declares; add the Namespace to the --rules files"
_NEEDLESS_NAMESPACE = "paramRef.namespace must not be provided for a cluster-scoped `paramKind`"
_NO_NAMESPACE = (
    "cannot use namespaced paramRef in policy binding that matches cluster-scoped resources"
)
_NOT_FOUND = "no params found for policy binding with `Deny` parameterNotFoundAction"


class Known(NamedTuple):
    """An object, and the same with an unknown for each secret."""

    plain: Any
    masked: Any


class ConfigurationError(Exception):
    """A binding that cannot get its parameters, in the server's words."""


Selection: TypeAlias = list[tuple[Truth, Known]]


class Cluster:
    """Of two objects with one name, the later one counts."""

    def __init__(self, api: Callable[[Kind], ApiKind]) -> None:
        self.api = api
        self._unread: dict[str, list[Resource]] = {}
        self._objects: dict[Kind, dict[tuple[Any, Any], Known]] = {}
        self._selections: dict[tuple[int, str], Selection] = {}

    def add(self, resource: Resource) -> None:
        if resource.op not in ("delete", "read"):
            self._unread.setdefault(resource.type, []).append(resource)
            self._selections.clear()

    def _all(self, kind: Kind) -> dict[tuple[Any, Any], Known]:
        """By namespace and name."""
        objects = self._objects.setdefault(kind, {})
        for resource in self._unread.pop(kind.resource_type, ()):
            api, inputs = self.api(kind), resource.inputs
            plain = api.admitted(resource, inputs)
            masked = api.admitted(resource, inputs.masked) if inputs.secrets else plain
            objects[_place(plain)] = Known(plain, masked)
        return objects

    def namespace(self, name: str | Unknown) -> Known | None:
        return self._all(NAMESPACE).get(("", name))

    def params(self, kind: Kind, reference: ParamRef, namespace: str | Unknown) -> Selection:
        """Each object that the reference may select, and whether it does."""
        namespaced = self.api(kind).namespaced
        if namespaced is False and reference.namespace:
            raise ConfigurationError(_NEEDLESS_NAMESPACE)
        wanted = "" if namespaced is False else reference.namespace or namespace
        if namespaced and not wanted:
            raise ConfigurationError(_NO_NAMESPACE)
        if isinstance(wanted, Unknown):
            return [(wanted, Known(wanted, wanted))]
        if (key := (id(reference), wanted)) not in self._selections:
            # With no CRD to tell, an object that names no namespace may be cluster-scoped.
            places = [wanted] if namespaced is not None else [wanted, "default"]
            self._selections[key] = list(self._selected(kind, reference, places))
        if not self._selections[key] and reference.parameter_not_found_action == "Deny":
            raise ConfigurationError(_NOT_FOUND)
        return self._selections[key]

    def _selected(
        self, kind: Kind, reference: ParamRef, places: list[str]
    ) -> Iterator[tuple[Truth, Known]]:
        for (namespace, name), known in self._all(kind).items():
            if reference.selector is None:
                chosen = is_among(name, [reference.name])
            else:
                chosen = selects(reference.selector, metadata_field(known.plain, "labels"))
            if (truth := all_of([chosen, is_among(namespace, places)])) is not False:
                yield truth, known


def _place(body: Any) -> tuple[Any, Any]:
    parts = [metadata_field(body, key, "") for key in ("namespace", "name")]
    namespace, name = (each if isinstance(each, Unknown) else str(each) for each in parts)
    return namespace, name


def undeclared_namespace(name: str | Unknown, shown: str | Unknown) -> Known:
    """`shown` is the name where that is no secret."""
    if isinstance(name, Unknown):
        return Known(name, name)
    place = f"the namespace {shown}" if isinstance(shown, str) else "the object's namespace"
    rest = Unknown(place, _UNDECLARED)
    return Known(
        *(
            {"metadata": {"name": each, "labels": rest, "annotations": rest}}
            for each in (name, shown)
        )
    )


def initial_namespace(name: str) -> Known:
    """As a new cluster has it."""
    body = {"metadata": {"name": name, "labels": {NAME_LABEL: name}}}
    return Known(body, body)
