"""A Helm chart's templates, which are not YAML until they are rendered."""

import os

from plangate.documents.files import read_bytes
from plangate.model import skipped

from .input_file import NotScanned

RENDER = "scan the rendered chart: helm template {} | plangate scan -"


def chart_of(file: str) -> str | None:
    """The chart whose `templates` directory holds the file."""
    parts = os.path.abspath(file).split(os.sep)
    for depth in reversed(range(1, len(parts) - 1)):
        if parts[depth] == "templates":
            chart = os.path.join(file, *[os.pardir] * (len(parts) - depth))
            if os.path.isfile(os.path.join(chart := os.path.normpath(chart), "Chart.yaml")):
                return chart
    return None


def refuse_template(file: str) -> None:
    """A file with no `{{` renders as itself, so it can be scanned as it is."""
    if (chart := chart_of(file)) and b"{{" in read_bytes(file):
        cause = f"is a Helm template; {RENDER.format(chart)}"
        raise NotScanned(skipped.HELM_TEMPLATE, cause, file)
