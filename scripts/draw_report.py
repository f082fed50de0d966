"""Draw docs/report.svg from what `plangate scan` prints on a terminal. Run it with no arguments."""

import contextlib
import io
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

ROOT = Path(__file__).resolve().parents[1]
ARGUMENTS = ["scan", "examples/quickstart/state.json"]
COLUMNS = 100


def printed_on_a_terminal() -> str:
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm", "COLUMNS": str(COLUMNS), "NO_COLOR": ""}
    command = [sys.executable, "-m", "plangate", *ARGUMENTS]
    printed = b""
    with subprocess.Popen(command, stdout=theirs, cwd=ROOT, env=env) as scan:
        os.close(theirs)
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 65536):
                printed += chunk
    if scan.returncode != 1:
        sys.exit(f"the example should be blocked, but the scan exited with {scan.returncode}")
    return printed.decode().replace("\r\n", "\n").rstrip()


def main() -> None:
    console = Console(record=True, width=COLUMNS, file=io.StringIO())
    console.print(Text(f"$ plangate {' '.join(ARGUMENTS)}\n", "bold"))
    console.print(Text.from_ansi(printed_on_a_terminal()))
    svg = console.export_svg(title="", theme=MONOKAI, unique_id="report")
    # An image may not load web fonts, so the reader's monospace font is used.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    (ROOT / "docs/report.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
