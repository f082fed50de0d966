"""The output of `pulumi package get-schema`."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from plangate.documents.files import data_files, read_file
from plangate.documents.reader import read_documents
from plangate.documents.typed import convert
from plangate.model.errors import InputError
from plangate_cel.checker.types import CelType

from .shapes import Shapes

_SECTIONS = {"resources", "types", "provider"}


class _Alias(Struct):
    type: str = ""


class _Resource(Struct, rename="camel"):
    input_properties: dict[str, Any] = {}
    required_inputs: list[str] = []
    aliases: list[_Alias | str] = []


class _Schema(Struct):
    name: str
    resources: dict[str, _Resource] = {}
    types: dict[str, Any] = {}
    provider: _Resource | None = None


class Package:
    """One package's schema. `tokens` include `legacy_tokens`, the former names of its types."""

    def __init__(self, schema: _Schema) -> None:
        self._shapes = Shapes(schema.types)
        self._resources = {
            alias if isinstance(alias, str) else alias.type: resource
            for resource in schema.resources.values()
            for alias in resource.aliases
        } | schema.resources
        self._resources.pop("", None)
        self.legacy_tokens = self._resources.keys() - schema.resources.keys()
        self.namespaces = {schema.name, *(each.partition(":")[0] for each in schema.resources)}
        if schema.provider and schema.provider.input_properties:
            # The SDKs send a provider's inputs as JSON text or as they are, and add these two.
            names = [*schema.provider.input_properties, "version", "pluginDownloadURL"]
            self._resources[f"pulumi:providers:{schema.name}"] = _Resource(dict.fromkeys(names))
        self.tokens = self._resources.keys()

    def inputs(self, token: str) -> CelType:
        resource = self._resources[token]
        schema = {"properties": resource.input_properties, "required": resource.required_inputs}
        return self._shapes.object(schema, token)


def read_packages(path: str) -> list[Package]:
    """From a file, or from those files in a directory that are schemas."""
    packages = [package for file in data_files(path) for package in _packages_in(file)]
    if not packages:
        raise InputError("holds no schema from `pulumi package get-schema`", path)
    return packages


def _packages_in(file: str) -> Iterator[Package]:
    for document in read_documents(read_file(file), file):
        keys = document.value.keys() if isinstance(document.value, dict) else set()
        # A Pulumi YAML project has a name and resources too.
        if "name" in keys and keys & _SECTIONS and "runtime" not in keys:
            yield Package(convert(document, _Schema))
