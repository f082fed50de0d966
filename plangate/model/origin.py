"""Where a resource was read from, and all that differs from one tool to the next."""

from typing import TYPE_CHECKING, NamedTuple

from .inputs import Inputs
from .paths import FieldPath, format_path
from .unknowns import ADVICE, NOT_IN_INPUT, Unknown, explain_unknown

if TYPE_CHECKING:
    from .resource import Resource


# A resource that an SDK or an installed package declares has no line of the user's.
_LIBRARIES = ("/site-packages/", "/dist-packages/", "/node_modules/", "/pkg/mod/")


class Location(NamedTuple):
    file: str
    line: int


class Origin:
    """The source of some resources. This base class has Pulumi's ways, and no file.

    names_objects: whether the tool makes up the name of a Kubernetes object that has none.
    """

    file = ""
    #: The directory that the user gave as that of the source files.
    source_root = ""
    names_objects = True

    def line(self, resource: "Resource", path: FieldPath) -> int | None:
        """The line of `file` that is nearest to `path` in the resource."""
        return None

    def source(self, resource: "Resource", path: FieldPath) -> Location | None:
        """Where a person would edit the value at `path`."""
        url, _, place = resource.position.partition("#")
        line = place.partition(",")[0]
        if not url.startswith("project:///") or not line.isdecimal() or len(line) > 9:
            return None
        file = url.removeprefix("project:///")
        if "%" in file:
            from urllib.parse import unquote

            file = unquote(file)
        if any(each in f"/{file}" for each in _LIBRARIES):
            return None
        return Location(file, max(int(line), 1))

    def spell(self, path: FieldPath) -> str:
        """A path as the tool's users write it."""
        return format_path(path)

    def project_and_stack(self, resource: "Resource") -> tuple[str, str]:
        parts = resource.id.removeprefix("urn:pulumi:").split("::")
        return (parts[1], parts[0]) if len(parts) > 2 else ("", "")

    def id_scope(self, resource: "Resource") -> str:
        """The file or directory within which the id is unique. A URN needs none."""
        return ""

    def advice(self, reason: str) -> str:
        """The end of the sentence "The verdict depends on <path>, which ..."."""
        return ADVICE.get(reason, reason)

    def explain(self, unknown: Unknown) -> str:
        """The message of an `unknown` finding."""
        return explain_unknown(unknown, self.advice)

    def provider_inputs(self, resource: "Resource") -> Inputs:
        """The settings of the resource's provider."""
        return Inputs(Unknown("resource.provider", NOT_IN_INPUT))

    def config(self, resource: "Resource") -> Inputs:
        """The config of the resource's stack, by keys such as `aws:region`."""
        return Inputs(Unknown("resource.config", NOT_IN_INPUT))

    def stack_tags(self, resource: "Resource") -> Inputs:
        return Inputs(Unknown("resource.stackTags", NOT_IN_INPUT))
