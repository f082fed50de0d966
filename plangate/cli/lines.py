"""The plain lines that the authoring commands print."""

from collections.abc import Iterable

from plangate.reports.escaping import printable

from .streams import emit


def labelled(label: str, text: str) -> str:
    """With `label` in the margin, as in a scan's report."""
    return f"{label:>8}  {text}"


def emit_lines(lines: Iterable[str]) -> None:
    emit("".join(f"{printable(line)}\n" for line in lines))
