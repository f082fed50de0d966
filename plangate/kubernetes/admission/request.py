"""The admission requests that deploying a resource makes."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from plangate.model.inputs import Inputs
from plangate.model.resource import Resource
from plangate.model.unknowns import CONVERTED, NEEDS_CLUSTER, PATCHED
from plangate_cel import Unknown

from ..kinds import Kind
from .objects import ApiKind, metadata_field

# The only kinds of Kubernetes' own that are served in several forms.
_BUILT_IN_FORMS = (
    (
        Kind("autoscaling", "v1", "HorizontalPodAutoscaler"),
        Kind("autoscaling", "v2", "HorizontalPodAutoscaler"),
    ),
    (Kind("", "v1", "Event"), Kind("events.k8s.io", "v1", "Event")),
)


class Request:
    """One admission request. `new` and `old` are the inputs behind `object` and `oldObject`."""

    def __init__(
        self,
        resource: Resource,
        api: ApiKind,
        operation: str,
        new: Inputs | None,
        old: Inputs | None,
        is_partial: bool,
    ) -> None:
        self.resource = resource
        self.api = api
        self.operation = operation
        self._new = new
        self._old = old
        self._is_partial = is_partial

    @property
    def subject_name(self) -> str:
        """What expressions call the object that is sent, or else the one that is deleted."""
        return "oldObject" if self._new is None else "object"

    @property
    def subject(self) -> Inputs:
        return self._new or self._old or self.resource.inputs

    @cached_property
    def masked(self) -> "Request":
        new, old = (inputs and inputs.masked for inputs in (self._new, self._old))
        return Request(self.resource, self.api, self.operation, new, old, self._is_partial)

    @cached_property
    def objects(self) -> tuple[Any, Any]:
        """The new and the old one, each None if there is none."""
        return (
            self._new and self._admitted(self._new, is_old=False),
            self._old and self._admitted(self._old, is_old=True),
        )

    def _admitted(self, inputs: Inputs, is_old: bool) -> Any:
        return self.api.admitted(self.resource, inputs, is_old)

    def _own(self, key: str) -> Any:
        new, old = self.objects
        found = metadata_field(old if new is None else new, key, "")
        return found if isinstance(found, str | Unknown) else ""

    @cached_property
    def name(self) -> str | Unknown:
        return self._own("name")  # type: ignore[no-any-return]

    @cached_property
    def namespace(self) -> str | Unknown:
        """Empty for a cluster-scoped object."""
        return "" if self.api.namespaced is False else self._own("namespace")

    @property
    def is_for_namespace(self) -> bool:
        return (self.api.kind.group, self.api.kind.name) == ("", "Namespace")

    def labels(self) -> list[Any]:
        """Those of each object in the request."""
        if self._is_partial:
            return [Unknown("the object", PATCHED)]
        return [metadata_field(each, "labels", {}) for each in self.objects if each is not None]

    def other_forms(self) -> list[Kind]:
        """The other versions under which the server serves the same object."""
        kind, definition = self.api.kind, self.api.definition
        forms = next((each for each in _BUILT_IN_FORMS if kind in each), ())
        served = [each.kind for each in definition.versions.values()] if definition else forms
        return [each for each in served if each != kind]

    def bindings(self, form: Kind) -> dict[str, Any]:
        """For a policy that matched the object in this `form`."""
        new, old = (self._converted(each, form) for each in self.objects)
        return {
            "object": new,
            "oldObject": old,
            "request": self._attributes(form),
            "authorizer": Unknown("authorizer", NEEDS_CLUSTER),
        }

    def _converted(self, body: Any, form: Kind) -> Any:
        if body is not None and self._is_partial:
            return Unknown("the object", PATCHED)
        if form == self.api.kind or type(body) is not dict:
            return body
        if self.api.definition is None or self.api.definition.converts_by_webhook:
            return Unknown("the object", CONVERTED)
        return body | {"apiVersion": form.api_version}

    def _attributes(self, form: Kind) -> dict[str, Any]:
        def named(kind: Kind, /, **last: str) -> dict[str, str]:
            return {"group": kind.group, "version": kind.version, **last}

        own, plural = self.api.kind, self.api.plural
        place = {
            "name": self.name,
            "namespace": self.name if self.is_for_namespace else self.namespace,
        }
        return {
            "operation": self.operation,
            "kind": named(form, kind=form.name),
            "resource": named(form, resource=plural),
            "requestKind": named(own, kind=own.name),
            "requestResource": named(own, resource=plural),
            "dryRun": False,
            "userInfo": Unknown("request.userInfo", NEEDS_CLUSTER),
            "options": Unknown("request.options", NEEDS_CLUSTER),
        } | {key: value for key, value in place.items() if value}


def requests_for(resource: Resource, api: ApiKind, is_partial: bool) -> Iterator[Request]:
    def request(operation: str, new: Inputs | None, old: Inputs | None) -> Request:
        return Request(resource, api, operation, new, old, is_partial)

    if resource.op == "read":
        return
    if resource.op == "delete":
        # Removing a patch leaves its object in place.
        yield from () if is_partial else [request("DELETE", None, resource.inputs)]
    elif is_partial:
        yield request("UPDATE", resource.inputs, resource.inputs)
    elif resource.old is None:
        yield request("CREATE", resource.inputs, None)
    elif resource.op == "replace":
        yield request("DELETE", None, resource.old)
        yield request("CREATE", resource.inputs, None)
    else:
        yield request("UPDATE", resource.inputs, resource.old)
