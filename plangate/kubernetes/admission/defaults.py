"""What the server fills in on its own common kinds before a policy sees them.

Without this, `object.spec.replicas <= 5` would fail on a Deployment that leaves replicas out.
"""

import base64
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from plangate_cel import Unknown
from plangate_cel.unknowns import depends_on

from ..kinds import Kind

Fields = dict[str, Any]


class _Shape(Struct, frozen=True):
    """
    defaults: for absent fields. inside: the shape of a field, or of each of its items.
    dropped: fields that the server leaves out when they are false, 0, "" or {}.
    finish: sets the defaults that depend on other fields.
    """

    defaults: Mapping[str, Any] = {}
    inside: "Mapping[str, _Shape]" = {}
    dropped: str = ""
    finish: Callable[[Fields], None] | None = None


def with_defaults(body: Fields, kind: Kind) -> Fields:
    """A copy of `body`, which has no null fields."""
    result: Fields = _apply(body, _KINDS.get((kind.group, kind.name), _Shape()))
    return result


def _apply(value: Any, shape: _Shape) -> Any:
    if type(value) is list:
        return [_apply(item, shape) for item in value]
    if type(value) is not dict:
        return value
    dropped = shape.dropped.split()
    fields = {**shape.defaults}
    for key, member in value.items():
        is_left_out = member == [] or (member == "" and key in fields)
        if not is_left_out and (member or key not in dropped):
            fields[key] = member
    for key in shape.inside.keys() & fields.keys():
        fields[key] = _apply(fields[key], shape.inside[key])
    if shape.finish:
        shape.finish(fields)
    return fields


def _quantities(fields: Fields) -> None:
    """A policy gets `cpu: 0.5` as the string "500m"."""
    for key, amount in fields.items():
        if type(amount) is int:
            fields[key] = str(amount)
        elif type(amount) is float and abs(amount) < 1e15:
            fields[key] = f"{max(round(amount * 1000), 1)}m"


def _pull_policy(container: Fields) -> None:
    image = container.get("image", "")
    if isinstance(image, Unknown):
        container.setdefault("imagePullPolicy", depends_on(image))
    elif isinstance(image, str):
        name, _, digest = image.rpartition("/")[2].partition("@")
        tag = name.partition(":")[2] or ("" if digest or not image else "latest")
        container.setdefault("imagePullPolicy", "Always" if tag == "latest" else "IfNotPresent")


def _empty_directory(volume: Fields) -> None:
    if volume.keys() == {"name"}:
        volume["emptyDir"] = {}


def _requests_from_limits(resources: Fields) -> None:
    limits, requests = resources.get("limits"), resources.get("requests", {})
    if type(limits) is dict and type(requests) is dict:
        resources["requests"] = limits | requests
    elif isinstance(limits, Unknown):
        resources["requests"] = depends_on(limits, requests)


def _strategy(rolling_update: Fields) -> _Shape:
    def finish(strategy: Fields) -> None:
        if strategy["type"] == "RollingUpdate":
            given = strategy.get("rollingUpdate", {})
            strategy["rollingUpdate"] = _apply(given, _Shape(rolling_update))

    return _Shape({"type": "RollingUpdate"}, finish=finish)


def _job_counts(spec: Fields) -> None:
    if "parallelism" not in spec:
        spec["parallelism"] = 1
        spec.setdefault("completions", 1)
    spec.setdefault("backoffLimit", 2**31 - 1 if "backoffLimitPerIndex" in spec else 6)


def _target_port(port: Fields) -> None:
    if "port" in port:
        port.setdefault("targetPort", port["port"])


def _traffic_policies(spec: Fields) -> None:
    if spec["type"] in ("ClusterIP", "NodePort", "LoadBalancer"):
        spec.setdefault("internalTrafficPolicy", "Cluster")
    if spec["type"] in ("NodePort", "LoadBalancer"):
        spec.setdefault("externalTrafficPolicy", "Cluster")


def _policy_types(spec: Fields) -> None:
    spec.setdefault("policyTypes", ["Ingress", "Egress"] if "egress" in spec else ["Ingress"])


def _subject_group(subject: Fields) -> None:
    if subject.get("kind") in ("User", "Group"):
        subject.setdefault("apiGroup", _RBAC)


def _string_data(secret: Fields) -> None:
    if (texts := secret.pop("stringData", None)) is None:
        return
    data = secret.get("data", {})
    if type(texts) is not dict or type(data) is not dict:
        secret["data"] = texts if type(texts) is not dict else data
        return
    secret["data"] = data | {
        key: base64.b64encode(text.encode(errors="replace")).decode() if type(text) is str else text
        for key, text in texts.items()
    }


def _name_label(metadata: Fields) -> None:
    labels = metadata.get("labels", {})
    if type(labels) is dict and "name" in metadata:
        metadata["labels"] = labels | {NAME_LABEL: metadata["name"]}


def _pod_spec(resources: _Shape, **defaults: Any) -> _Shape:
    probe = _Shape(
        {"timeoutSeconds": 1, "periodSeconds": 10, "successThreshold": 1, "failureThreshold": 3},
        {"httpGet": _Shape({"path": "/", "scheme": "HTTP"})},
        dropped="initialDelaySeconds",
    )
    container = _Shape(
        {
            "resources": {},
            "terminationMessagePath": "/dev/termination-log",
            "terminationMessagePolicy": "File",
        },
        dict.fromkeys(("livenessProbe", "readinessProbe", "startupProbe"), probe)
        | {
            "resources": resources,
            "ports": _Shape(_TCP, dropped="hostPort"),
            "env": _Shape(dropped="value"),
            "volumeMounts": _Shape(dropped="readOnly subPath"),
            "securityContext": _Shape(inside={"capabilities": _Shape()}),
        },
        "tty stdin stdinOnce",
        _pull_policy,
    )
    files = _Shape({"defaultMode": 0o644})
    sources = dict.fromkeys(("secret", "configMap", "projected", "downwardAPI"), files)
    volume = _Shape(inside=sources | {"hostPath": _Shape({"type": ""})}, finish=_empty_directory)
    return _Shape(
        {
            "restartPolicy": "Always",
            "terminationGracePeriodSeconds": 30,
            "dnsPolicy": "ClusterFirst",
            "securityContext": {},
            "schedulerName": "default-scheduler",
            **defaults,
        },
        {"containers": container, "initContainers": container, "volumes": volume},
        "hostNetwork hostPID hostIPC nodeSelector serviceAccountName",
    )


def _with_spec(spec: _Shape) -> _Shape:
    return _Shape({"spec": {}}, {"spec": spec})


def _workload(defaults: Fields, **inside: _Shape) -> _Shape:
    absent: Fields = {key: {} for key in inside}
    return _with_spec(_Shape(absent | defaults, inside | _TEMPLATE, "paused minReadySeconds"))


NAME_LABEL = "kubernetes.io/metadata.name"
_RBAC = "rbac.authorization.k8s.io"
_TCP = {"protocol": "TCP"}
_RESOURCES = _Shape(
    inside=dict.fromkeys(("limits", "requests"), _Shape(finish=_quantities)),
    dropped="limits requests",
)
_TEMPLATE = {
    "template": _Shape(
        {"metadata": {}},
        {"metadata": _Shape(dropped="labels annotations"), "spec": _pod_spec(_RESOURCES)},
    )
}
_HISTORY = {"revisionHistoryLimit": 10}
_NETWORK_RULE = _Shape(inside={"ports": _Shape(_TCP)})
_ROLE_BINDING = _Shape(
    inside={"roleRef": _Shape({"apiGroup": _RBAC}), "subjects": _Shape(finish=_subject_group)}
)
_KINDS = {
    ("", "ConfigMap"): _Shape(dropped="data binaryData"),
    ("", "Namespace"): _Shape(inside={"metadata": _Shape(finish=_name_label)}),
    ("", "PersistentVolumeClaim"): _with_spec(
        _Shape({"volumeMode": "Filesystem"}, {"resources": _RESOURCES})
    ),
    ("", "Pod"): _with_spec(
        _pod_spec(replace(_RESOURCES, finish=_requests_from_limits), enableServiceLinks=True)
    ),
    ("", "ReplicationController"): _workload({"replicas": 1}),
    ("", "Secret"): _Shape({"type": "Opaque"}, dropped="data stringData", finish=_string_data),
    ("", "Service"): _with_spec(
        _Shape(
            {"type": "ClusterIP", "sessionAffinity": "None"},
            {"ports": _Shape(_TCP, finish=_target_port)},
            "selector",
            _traffic_policies,
        )
    ),
    ("apps", "DaemonSet"): _workload(
        _HISTORY, updateStrategy=_strategy({"maxUnavailable": 1, "maxSurge": 0})
    ),
    ("apps", "Deployment"): _workload(
        _HISTORY | {"replicas": 1, "progressDeadlineSeconds": 600},
        strategy=_strategy({"maxUnavailable": "25%", "maxSurge": "25%"}),
    ),
    ("apps", "ReplicaSet"): _workload({"replicas": 1}),
    ("apps", "StatefulSet"): _workload(
        _HISTORY | {"replicas": 1, "podManagementPolicy": "OrderedReady"},
        updateStrategy=_strategy({"partition": 0}),
    ),
    ("batch", "CronJob"): _with_spec(
        _Shape(
            {
                "concurrencyPolicy": "Allow",
                "suspend": False,
                "successfulJobsHistoryLimit": 3,
                "failedJobsHistoryLimit": 1,
            },
            {"jobTemplate": _Shape({"metadata": {}}, {"spec": _Shape(inside=_TEMPLATE)})},
        )
    ),
    ("batch", "Job"): _with_spec(
        _Shape({"completionMode": "NonIndexed", "suspend": False}, _TEMPLATE, finish=_job_counts)
    ),
    ("networking.k8s.io", "NetworkPolicy"): _with_spec(
        _Shape(
            {"podSelector": {}},
            {"ingress": _NETWORK_RULE, "egress": _NETWORK_RULE},
            finish=_policy_types,
        )
    ),
    (_RBAC, "ClusterRoleBinding"): _ROLE_BINDING,
    (_RBAC, "RoleBinding"): _ROLE_BINDING,
}
