"""Running plangate as a user does."""

import contextlib
import io
import json
import os
import subprocess
import sys
from typing import NamedTuple

from plangate.cli.main import main


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def report(self):
        return json.loads(self.out)


def plangate(*arguments):
    """In this process, which is quick."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="") for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        code = main([str(each) for each in arguments])
    return Run(code, *(stream.detach().getvalue().decode() for stream in (out, err)))


def plangate_process(*arguments, stdin=b"", env=None, cwd=None):
    """In a process of its own, for stdin, the environment and the working directory."""
    command = [sys.executable, "-m", "plangate", *map(str, arguments)]
    environment = os.environ | (env or {})
    done = subprocess.run(command, input=stdin, capture_output=True, env=environment, cwd=cwd)
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode())


def found(run):
    """The status and path of each finding in a JSON report."""
    return [(each["status"], each["path"]) for each in run.report["findings"]]
