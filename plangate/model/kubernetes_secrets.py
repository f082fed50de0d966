"""Which parts of a Kubernetes Secret are secret."""

from typing import Any

from .paths import FieldPath, value_at

# kubectl keeps a copy of the whole object here.
_LAST_APPLIED = ("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration")


def secret_paths(secret: dict[str, Any]) -> list[FieldPath]:
    """The paths of the Secret's values. Their keys are no secret."""
    paths: list[FieldPath] = [_LAST_APPLIED] if value_at(secret, _LAST_APPLIED) else []
    for field in ("data", "stringData"):
        if isinstance(secret.get(field), dict):
            paths += [(field, key) for key in secret[field]]
        elif field in secret:
            paths.append((field,))
    return paths
