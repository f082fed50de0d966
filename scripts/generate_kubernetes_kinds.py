"""Rewrites the table of Kubernetes' own kinds from the OpenAPI document of a kube-apiserver.

Run it from the checkout as `python -m scripts.generate_kubernetes_kinds`, with kube-apiserver,
etcd and openssl on PATH. It starts the server on loopback, with every API switched on.
"""

import json
import re
from pathlib import Path
from typing import Any

from plangate.kubernetes.own_kinds.table import TABLE_FILE
from tests.kubernetes.api_server import running_api_server, wait_until

_EVERY_API = "--runtime-config=api/all=true --feature-gates=AllAlpha=true,AllBeta=true"
# Leaves out subresources, and the lists across all namespaces, which take no POST.
_COLLECTION = r"/apis?/(?:[^/]+/){1,2}(namespaces/\{namespace\}/)?([a-z]+)"
# Types that the server decodes with code of their own. Pulumi's SDKs spell the keywords of a
# CRD's schema in several ways, so that is left to the code that reads CRDs.
_SPECIAL = {
    "Quantity": "quantity",
    "IntOrString": "int-or-string",
    "Time": "time",
    "MicroTime": "time",
    "FieldsV1": "any",
    "JSONSchemaProps": "any",
    "RawExtension": "any",
}


def table_text(openapi: dict[str, Any]) -> str:
    """JSON with one line for each kind and each type, so that a change reads well in a diff."""
    definitions = openapi["definitions"]
    by_kind = {
        _key(each): name
        for name, definition in definitions.items()
        for each in definition.get("x-kubernetes-group-version-kind", ())
    }
    types: dict[str, dict[str, str]] = {}

    def type_of(schema: dict[str, Any]) -> str:
        if "$ref" in schema:
            return named(schema["$ref"].rpartition("/")[2])
        if schema["type"] == "array":
            return "[" + type_of(schema["items"])
        if schema["type"] == "object":
            return "{" + type_of(schema["additionalProperties"])
        return str(schema.get("format") or schema["type"])

    def named(name: str) -> str:
        if special := _SPECIAL.get(name.rpartition(".")[2]):
            return special
        short = ".".join(name.split(".")[-3:])
        if short not in types:
            fields = definitions[name].get("properties", {})
            types[short] = {field: type_of(schema) for field, schema in fields.items()}
        return short

    kinds = {}
    for path, methods in openapi["paths"].items():
        if "post" in methods and (found := re.fullmatch(_COLLECTION, path)):
            key = _key(methods["post"]["x-kubernetes-group-version-kind"])
            kinds[key] = [found[2], bool(found[1]), named(by_kind[key])]
    release = json.dumps(openapi["info"]["version"])
    return f'{{"release": {release},\n"kinds": {_lines(kinds)},\n"types": {_lines(types)}}}\n'


def _key(kind: dict[str, str]) -> str:
    return f"{kind['group']}/{kind['version']}/{kind['kind']}"


def _lines(entries: dict[str, Any]) -> str:
    lines = (
        f'"{key}":{json.dumps(value, separators=(",", ":"))}'
        for key, value in sorted(entries.items())
    )
    return "{\n" + ",\n".join(lines) + "\n}"


def served_openapi() -> dict[str, Any]:
    with running_api_server(_EVERY_API) as server:

        def complete() -> Any:
            # The server merges the parts of its document a moment after it is ready.
            document = server.send("GET", "/openapi/v2")[1]
            return all(each in document["paths"] for each in groups) and document

        listed = server.send("GET", "/apis")[1]["groups"]
        groups = [f"/apis/{each['name']}/" for each in listed]
        return dict(wait_until(complete))


if __name__ == "__main__":
    Path(TABLE_FILE).write_text(table_text(served_openapi()), encoding="utf-8")
