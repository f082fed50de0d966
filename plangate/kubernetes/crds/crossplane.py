"""The CRDs that Crossplane generates from an XRD: one for the composite, one for its claim."""

from typing import Any

from plangate.model.paths import value_at

from ..schema.dialects import standard_schema
from .shapes import CONDITIONS, TEXT, TEXT_MAP, TIME, Raw, choice, record, required_texts, texts

_LEGACY = "LegacyCluster"
_LONGEST_NAME = 63
_RULES = "x-kubernetes-validations"
# Crossplane drops every other keyword that an XRD puts on `spec` or `status`.
_COPIED = ("required", "oneOf", _RULES)


def generated_specs(xrd: Raw, api_version: str) -> list[Raw]:
    """Each is the `spec` of a CRD."""
    scope = xrd.get("scope") or (_LEGACY if api_version == "v1" else "Namespaced")
    specs = [_crd(xrd, _composite_fields(xrd, scope), scope == _LEGACY)]
    specs[0]["scope"] = "Namespaced" if scope == "Namespaced" else "Cluster"
    if "claimNames" in xrd:
        claim = _crd(xrd, _claim_fields(xrd), is_legacy=True)
        specs.append(claim | {"names": xrd["claimNames"], "scope": "Namespaced"})
    return specs


def _crd(xrd: Raw, spec_fields: Raw, is_legacy: bool) -> Raw:
    status_fields = {"conditions": CONDITIONS}
    if is_legacy:
        status_fields["connectionDetails"] = record({"lastPublishedTime": TIME})
        status_fields["claimConditionTypes"] = {"type": "array", "items": TEXT}
    versions = [
        entry
        | {
            "schema": {"openAPIV3Schema": _schema(entry, spec_fields, status_fields)},
            "subresources": {"status": {}, "scale": value_at(entry, ("subresources", "scale"))},
        }
        for entry in xrd["versions"]
        if isinstance(entry, dict)
    ]
    return xrd | {"versions": versions}


def _schema(version: Raw, spec_fields: Raw, status_fields: Raw) -> Raw | None:
    own = standard_schema(value_at(version, ("schema", "openAPIV3Schema")))
    if not isinstance(own, dict):
        return None
    limit = value_at(own, ("properties", "metadata", "properties", "name", "maxLength"))
    longest = min(limit, _LONGEST_NAME) if isinstance(limit, int) else _LONGEST_NAME
    spec, status = (value_at(own, ("properties", key)) for key in ("spec", "status"))
    properties = {
        "metadata": record({"name": TEXT | {"maxLength": longest}}),
        "spec": _section(spec, spec_fields, (*_COPIED, "x-kubernetes-preserve-unknown-fields")),
        "status": _section(status, status_fields, _COPIED),
    }
    return record(properties, required="spec") | {_RULES: own.get(_RULES)}


def _section(own: Any, added: Raw, copied: tuple[str, ...]) -> Raw:
    properties = value_at(own, ("properties",), {})
    merged = properties | added if isinstance(properties, dict) else properties
    return record(merged) | {keyword: value_at(own, (keyword,)) for keyword in copied}


def _composition_fields(default_policy: Any) -> Raw:
    selector = record({"matchLabels": TEXT_MAP}, required="matchLabels")
    return {
        "compositionRef": required_texts("name"),
        "compositionRevisionRef": required_texts("name"),
        "compositionSelector": selector,
        "compositionRevisionSelector": selector,
        "compositionUpdatePolicy": choice("Automatic Manual", default_policy),
    }


def _composite_fields(xrd: Raw, scope: str) -> Raw:
    fields = _composition_fields(xrd.get("defaultCompositionUpdatePolicy", "Automatic"))
    names = "apiVersion kind name" if scope == "Namespaced" else "apiVersion kind name namespace"
    fields["resourceRefs"] = {"type": "array", "items": record(texts(names), "apiVersion kind")}
    if scope != _LEGACY:
        return {"crossplane": record(fields)}
    return (
        fields
        | _secret_store_fields()
        | {
            "claimRef": required_texts(names),
            "writeConnectionSecretToRef": required_texts("name namespace"),
        }
    )


def _claim_fields(xrd: Raw) -> Raw:
    deletion = xrd.get("defaultCompositeDeletePolicy", "Background")
    return (
        _composition_fields(None)
        | _secret_store_fields()
        | {
            "compositeDeletePolicy": choice("Background Foreground", deletion),
            "resourceRef": required_texts("apiVersion kind name"),
            "writeConnectionSecretToRef": required_texts("name"),
        }
    )


def _secret_store_fields() -> Raw:
    """Crossplane 1 has this field, and an XRD does not say which Crossplane will read it."""
    return {
        "publishConnectionDetailsTo": {
            "type": "object",
            "x-kubernetes-preserve-unknown-fields": True,
        }
    }
