"""The default providers, which previews and older event logs leave out."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from plangate.model.inputs import Inputs
from plangate.model.resource import Resource
from plangate.model.unknowns import NOT_IN_INPUT, Unknown
from plangate.model.urns import name_in, type_in

from ..values import UNKNOWN
from .file import PROVIDER_TYPES, PulumiFile, provider_urn

# The engine names it `default`, then its version and the URL of its plugin, if it has them.
_NAME = r"default(?:_(\d+)_(\d+)_(\d+))?(_.*)?"
_DYNAMIC_PACKAGES = ("pulumi-python", "pulumi-nodejs")


def is_default_provider(urn: str) -> bool:
    return type_in(urn).startswith(PROVIDER_TYPES) and bool(re.fullmatch(_NAME, name_in(urn)))


def rebuilt_providers(
    references: Iterable[str], listed: Iterable[Resource], file: PulumiFile
) -> list[Resource]:
    """The default providers that resources refer to, but that are not `listed`."""
    known = {each.id for each in listed}
    by_urn = {provider_urn(each): each for each in sorted(set(references))}
    return [
        Resource(
            id=urn,
            type=type_in(urn),
            name=name_in(urn),
            op="create" if reference.endswith(UNKNOWN) else "same",
            encoded=partial(_inputs, urn, file),
            origin=file,
        )
        for urn, reference in by_urn.items()
        if urn not in known and is_default_provider(urn)
    ]


def _inputs(urn: str, file: PulumiFile) -> Inputs:
    """As the engine makes them: the config of the provider's package, and its version."""
    if file.config_properties is None:
        return Inputs(Unknown("the config of a default provider", NOT_IN_INPUT))
    package = type_in(urn).removeprefix(PROVIDER_TYPES)
    properties = _config_of(package, file.config_properties) | _plugin_of(name_in(urn))
    return file.inputs(urn, type_in(urn), properties)


def _config_of(package: str, config: Mapping[str, Any]) -> dict[str, Any]:
    if package in _DYNAMIC_PACKAGES:
        return dict(config)
    prefix = f"{package}:"
    return {key.removeprefix(prefix): config[key] for key in config if key.startswith(prefix)}


def _plugin_of(name: str) -> dict[str, Any]:
    match = re.fullmatch(_NAME, name)
    if match and match[4]:
        # A URL or a pre-release, and the name does not keep their exact text.
        return {key: Unknown(key, NOT_IN_INPUT) for key in ("version", "pluginDownloadURL")}
    return {"version": ".".join(match.group(1, 2, 3))} if match and match[1] else {}
