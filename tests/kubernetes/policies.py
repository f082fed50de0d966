"""Small admission policies, bindings and objects."""

API = "admissionregistration.k8s.io/v1"
CONFIG_MAPS = {"apiVersion": "v1", "kind": "ConfigMap"}
IN_PRODUCTION = {"namespaceSelector": {"matchLabels": {"env": "prod"}}}


def policy(*validations, rule=None, **fields):
    everything = {key: ["*"] for key in ("apiGroups", "apiVersions", "operations", "resources")}
    spec = {
        "matchConstraints": {"resourceRules": [everything | (rule or {})]},
        "validations": [
            {"expression": each} if isinstance(each, str) else each for each in validations
        ],
    }
    return {
        "apiVersion": API,
        "kind": "ValidatingAdmissionPolicy",
        "metadata": {"name": "p"},
        "spec": spec | fields,
    }


def binding(**fields):
    spec = {"policyName": "p", "validationActions": ["Deny"]} | fields
    return {
        "apiVersion": API,
        "kind": "ValidatingAdmissionPolicyBinding",
        "metadata": {"name": "b"},
        "spec": spec,
    }


def core(kind, name="a", data=None, **metadata):
    body = {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, **metadata}}
    return body | ({"data": data} if data else {})
