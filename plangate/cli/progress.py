"""A progress bar on stderr, for scans that take long enough to need one."""

import sys
import threading
from typing import TYPE_CHECKING

from plangate.reports.escaping import printable

from .streams import terminal

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 0.5
_SECONDS_PER_FRAME = 0.1


class ProgressBar:
    """Drawn by a thread of its own, since one step, such as reading a file, may be the long one."""

    def __init__(self) -> None:
        self._state = (0, 1, "Loading rules")
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._draw, daemon=True)
        self._thread.start()

    def update(self, done: int, total: int, label: str) -> None:
        self._state = (done, total, label)

    def close(self) -> None:
        """Leaves nothing on the screen."""
        self._closed.set()
        self._thread.join()

    def _draw(self) -> None:
        if self._closed.wait(_QUIET_SECONDS):
            return
        with _new_bar() as bar:
            task = bar.add_task("", visible=False)
            while not self._closed.wait(_SECONDS_PER_FRAME):
                done, total, label = self._state
                bar.update(
                    task, completed=done, total=total, description=printable(label), visible=True
                )
                bar.refresh()


def _new_bar() -> "Progress":
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

    return Progress(
        SpinnerColumn("line"),
        BarColumn(),
        TaskProgressColumn(),
        TextColumn("{task.description}", markup=False),
        console=terminal(sys.stderr),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
