"""The templates of Helm charts and Ansible roles, which are not YAML until they are rendered."""

import os
import re

from plangate.documents.files import read_bytes
from plangate.model import skipped

from .input_file import NotScanned

RENDER_CHART = "scan the rendered chart: helm template {} | plangate scan -"
_ROLE_TASKS = (os.path.join("tasks", "main.yml"), os.path.join("tasks", "main.yaml"))


def chart_of(file: str) -> str | None:
    """The nearest directory above the file that holds a `Chart.yaml`."""
    ups = range(1, os.path.abspath(file).count(os.sep) + 1)
    directories = (os.path.normpath(os.path.join(file, *[os.pardir] * up)) for up in ups)
    return next((it for it in directories if os.path.isfile(os.path.join(it, "Chart.yaml"))), None)


def is_chart_setting(file: str) -> bool:
    """`Chart.yaml` or a file of values, whose keys may be those of a Kubernetes object."""
    directory, name = os.path.split(file)
    is_in_a_chart = os.path.isfile(os.path.join(directory, "Chart.yaml"))
    return is_in_a_chart and name.startswith(("Chart.", "values"))


def refuse_template(file: str) -> None:
    """A file with no template syntax renders as itself, so it can be scanned as it is."""
    if _owner_of(file, "Chart.yaml"):
        refuse_chart_part(file)
    if any(_owner_of(file, tasks) for tasks in _ROLE_TASKS) and _is_templated(file):
        raise NotScanned(skipped.SOURCE_TEXT, "is a template of an Ansible role", file)


def refuse_chart_part(file: str) -> None:
    """A chart may also render its values, and the files that it reads with `tpl`."""
    if (chart := chart_of(file)) and _is_templated(file):
        cause = f"is a Helm template; {RENDER_CHART.format(chart)}"
        raise NotScanned(skipped.HELM_TEMPLATE, cause, file)


def _is_templated(file: str) -> bool:
    return bool(re.search(rb"\{\0?[{%]", read_bytes(file)))


def _owner_of(file: str, sibling: str) -> str | None:
    """The directory that has `file` somewhere in its `templates`, and `sibling` beside those."""
    parts = os.path.abspath(file).split(os.sep)
    for depth in reversed(range(1, len(parts) - 1)):
        if parts[depth] == "templates":
            owner = os.path.normpath(os.path.join(file, *[os.pardir] * (len(parts) - depth)))
            if os.path.exists(os.path.join(owner, sibling)):
                return owner
    return None
