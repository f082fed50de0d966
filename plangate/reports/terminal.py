"""The text report in colour, wrapped to a terminal's width."""

from collections.abc import Iterator

from rich.console import Console
from rich.segment import Segment, Segments
from rich.text import Text

from plangate.model.report import Report

from .escaping import printable
from .places import Places
from .text import Line, lines

_NARROWEST_WITH_MARGIN = 40
_GUARD = "\\"


def draw(report: Report, places: Places, console: Console) -> None:
    segments = (segment for line in lines(report, places) for segment in _wrap(line, console))
    console.print(Segments(segments), crop=False)


def _wrap(line: Line, console: Console) -> Iterator[Segment]:
    label, label_style = line.label
    body = Text.assemble(*((printable(text), style) for text, style in line.spans))
    if console.width < _NARROWEST_WITH_MARGIN:
        label, body = "", Text.assemble((label.lstrip(), label_style), body)
    width = max(console.width - len(label) - len(_GUARD), 1)
    for row in [body] if body.cell_len <= width else body.wrap(console, width, overflow="fold"):
        row.rstrip()
        yield Segment(label, console.get_style(label_style or "none"))
        # Some CI jobs run in a terminal, and a break may bring `::` to the start of a row.
        if row.plain.lstrip().startswith("::"):
            yield Segment(_GUARD)
        yield from row.render(console)
        yield Segment.line()
        label = " " * len(label)
