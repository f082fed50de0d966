"""A progress bar on stderr, for scans that take long enough to need one."""

import sys
import time
from typing import TYPE_CHECKING

from plangate.reports.escaping import printable

from .streams import terminal

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5


class ProgressBar:
    """Appears on the first update after a quiet start, and leaves nothing behind when closed."""

    def __init__(self) -> None:
        self._appears_at = time.monotonic() + _QUIET_SECONDS
        self._bar: Progress | None = None

    def update(self, done: int, total: int, label: str) -> None:
        if self._bar is None:
            if time.monotonic() < self._appears_at:
                return
            self._bar = _new_bar()
        task = self._bar.task_ids[0]
        self._bar.update(task, completed=done, total=total, description=printable(label))
        self._bar.start()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()


def _new_bar() -> "Progress":
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    bar = Progress(
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.description}", markup=False),
        console=terminal(sys.stderr),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    bar.add_task("")
    return bar
