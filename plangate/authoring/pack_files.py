"""What Pulumi asks of a policy pack: its `PulumiPolicy.yaml`, its name and its version."""

import json
import re

from plangate.model.errors import InputError

_LABEL = re.compile(r"[A-Za-z0-9_.-]{1,100}")


def check_pack_label(what: str, label: str) -> str:
    """Gives a name or version back, if Pulumi accepts it."""
    if not _LABEL.fullmatch(label):
        raise InputError(
            f"a pack's {what} is 1 to 100 letters, digits, '-', '_' and '.': '{label}'"
        )
    return label


def project_file(description: str, *, version: str = "", virtualenv: str | None = None) -> str:
    """The text of `PulumiPolicy.yaml`."""
    lines = [
        f"description: {description}",
        *([f'version: "{version}"'] if version else []),
        "runtime:",
        "  name: python",
        "  options:",
        "    # Otherwise a uv or Poetry lock file above the pack would choose its Python.",
        "    toolchain: pip",
    ]
    if virtualenv:
        lines += [
            "    # Where plangate is installed. Without this, Pulumi runs the python3 on PATH.",
            f"    virtualenv: {json.dumps(virtualenv, ensure_ascii=False)}",
        ]
    return "\n".join([*lines, ""])
