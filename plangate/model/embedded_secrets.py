"""Secrets that stand inside another value, where the tool that wrote it has not marked them."""

import re
from typing import Any

from .kubernetes_secrets import secret_paths
from .paths import FieldPath

#: Pulumi's mark on a secret. It stays in the text when a provider's setting is written as JSON.
PULUMI_SECRET = "1b47061264138c4ac30d75fd1eb44270"

# The text is not parsed: it may be JSON within JSON, several YAML documents or a template.
_KIND_SECRET = re.compile(r"""kind[\\"']*\s*:\s*[\\"']*Secret\b""")
_SECRET_FIELD = re.compile(r"""((?<!meta)data|stringData)[\\"']*\s*:""")


def secrets_in(value: Any) -> list[FieldPath]:
    """Their paths from `value`, whose members are not searched. A text is secret as a whole."""
    if isinstance(value, dict):
        return secret_paths(value) if value.get("kind") == "Secret" else []
    return [()] if isinstance(value, str) and _holds_secret(value) else []


def _holds_secret(text: str) -> bool:
    return PULUMI_SECRET in text or bool(_KIND_SECRET.search(text) and _SECRET_FIELD.search(text))
