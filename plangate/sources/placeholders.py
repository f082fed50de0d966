"""Text in manifests that is replaced on its way to the cluster: SOPS values, Flux variables."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from plangate.model.inputs import Inputs
from plangate.model.paths import FieldPath, format_path, value_at
from plangate.model.resource import Resource
from plangate.model.unknowns import ENCRYPTED, SUBSTITUTED, Unknown

from .values import decode_inputs

_FLUX_GROUPS = ".toolkit.fluxcd.io/"
_FLUX_KUSTOMIZATION = "kubernetes:kustomize.toolkit.fluxcd.io/"
_OPT_OUT = "kustomize.toolkit.fluxcd.io/substitute"
# `$${NAME}` is how one writes the text `${NAME}`.
_VARIABLE = r"(?<!\$)\$\{[#A-Za-z_]"


def is_encrypted_file(value: Any) -> bool:
    """Whether SOPS has added its block to a document."""
    return isinstance(value, dict) and isinstance(value.get("sops"), dict)


def is_ciphertext(text: str) -> bool:
    return text.startswith("ENC[AES256_GCM,")


def decode_encrypted(value: dict[str, Any], resource_type: str) -> Inputs:
    """An object that SOPS has encrypted."""
    plain = {key: member for key, member in value.items() if key != "sops"}
    hidden = _hide(plain, (), is_ciphertext, ENCRYPTED)
    return decode_inputs(hidden, resource_type, from_pulumi=False)


def hide_flux_variables(manifests: Sequence[Resource]) -> None:
    """Make each `${NAME}` unknown, if Flux fills them in. Elsewhere it is ordinary text."""
    if _flux_substitutes(manifests):
        for each in manifests:
            # A schema quotes such text in its descriptions.
            if not each.type.endswith(":CustomResourceDefinition"):
                each.encoded = partial(_without_variables, each.encoded, each.type)


def _flux_substitutes(manifests: Sequence[Resource]) -> bool:
    flux = [each for each in manifests if _FLUX_GROUPS in each.type]
    kustomizations = [each for each in flux if each.type.startswith(_FLUX_KUSTOMIZATION)]
    if not kustomizations:
        # Flux's other objects show that its Kustomizations lie outside the scan.
        return bool(flux)
    # One Kustomization often turns this on for others, in the text of a patch.
    return any("postBuild" in str(each.inputs.values) for each in kustomizations)


def _without_variables(encoded: Inputs | Callable[[], Inputs], resource_type: str) -> Inputs:
    inputs = encoded if isinstance(encoded, Inputs) else encoded()
    marks = (("metadata", place, _OPT_OUT) for place in ("labels", "annotations"))
    if any(value_at(inputs.values, mark) == "disabled" for mark in marks):
        return inputs
    hidden = _hide(inputs.with_nulls, (), re.compile(_VARIABLE).search, SUBSTITUTED)
    return decode_inputs(hidden, resource_type, from_pulumi=False)


def _hide(value: Any, path: FieldPath, is_placeholder: Callable[[str], Any], reason: str) -> Any:
    """A copy with an unknown for each placeholder, and for each map that has one as a key."""
    if isinstance(value, list):
        return [_hide(each, (*path, at), is_placeholder, reason) for at, each in enumerate(value)]
    if isinstance(value, dict) and not (path and any(map(is_placeholder, value))):
        return {key: _hide(value[key], (*path, key), is_placeholder, reason) for key in value}
    if isinstance(value, dict) or (isinstance(value, str) and is_placeholder(value)):
        return Unknown(format_path(path), reason)
    return value
