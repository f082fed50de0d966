"""Small Pulumi files, written as the Pulumi CLI writes them."""

import json

from plangate.sources.values import SECRET, SIGNATURE, UNKNOWN

__all__ = ["ACL", "IDENTITY", "UNKNOWN", "acl", "encrypted", "export", "secret", "state", "write"]

ACL = "scaleway:kubernetes/acl:Acl"
IDENTITY = "cpln:index/identity:Identity"


def secret(value):
    return {SIGNATURE: SECRET, "plaintext": json.dumps(value)}


def encrypted():
    return {SIGNATURE: SECRET, "ciphertext": "v1:AAAA:BBBB"}


def state(resource_type, name, inputs, *, stack="dev", **fields):
    urn = f"urn:pulumi:{stack}::shop::{resource_type}::{name}"
    return {"urn": urn, "custom": True, "type": resource_type, "inputs": inputs, **fields}


def acl(name, *ranges, **fields):
    inputs = {"clusterId": f"fr-par/{name}", "aclRules": [{"ip": each} for each in ranges]}
    return state(ACL, name, inputs, **fields)


def export(*states):
    return {"version": 3, "deployment": {"manifest": {}, "resources": list(states)}}


def preview(steps, counts, config=None):
    listed = [
        {"op": op, "urn": (new or old or {}).get("urn", ""), "oldState": old, "newState": new}
        for op, old, new in steps
    ]
    return json.dumps({"config": config, "steps": listed, "changeSummary": counts})


def write(path, content):
    """Text as it is, and anything else as indented JSON. Gives the path."""
    path.parent.mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else json.dumps(content, indent=2)
    path.write_text(text, encoding="utf-8")
    return path
