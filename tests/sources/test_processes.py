"""Signals, files that change under a scan, and pipes that take only a part of a write."""

import json
import os
import signal
import subprocess
import sys

import pytest

from tests.support.stacks import acl, export, write

pytestmark = pytest.mark.skipif(os.name != "posix", reason="these are POSIX's ways")

SCAN = [sys.executable, "-m", "plangate", "scan"]
WITH_IDLE_WORKERS = """
import sys
from plangate.documents import parallel

parallel.BYTES_PER_WORKER = 1
results = parallel.read_ahead(sys.argv[1:], 2)
next(results)
print("started", flush=True)
sys.stdin.read()
"""
TRUNCATING = """
import os, sys
from plangate.sources.gather import gather

(stack,) = gather([sys.argv[1]]).stacks
os.truncate(sys.argv[1], 0)
print([each.inputs.values for each in stack][-1]["clusterId"])
"""


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_parent(tmp_path, stop):
    files = [write(tmp_path / f"{name}.yaml", "a: 1\n") for name in "ab"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", WITH_IDLE_WORKERS, *files], **pipes) as parent:
        assert parent.stdout.readline() == b"started\n"

        parent.send_signal(stop)

        # The workers share the parent's pipes, which close only once the last of them is gone.
        parent.communicate(timeout=60)
    assert parent.returncode == -stop


def test_an_export_that_is_truncated_during_a_scan_is_judged_as_it_was_read(tmp_path):
    state = write(tmp_path / "state.json", export(acl("a", id="x" * 2**21), acl("last")))

    done = subprocess.run([sys.executable, "-c", TRUNCATING, state], capture_output=True)

    assert (done.returncode, done.stdout) == (0, b"fr-par/last\n")


@pytest.fixture
def long_report(tmp_path):
    state = write(tmp_path / "a.json", export(*(acl(f"a{n}", "0.0.0.0/0") for n in range(300))))
    environment = os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    return {"args": [*SCAN, state, "--format=json", "--only=*-no-open-cidr"], "env": environment}


def test_a_report_that_does_not_fit_on_the_disk_is_no_verdict(tmp_path, long_report):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    with open(tmp_path / "out", "wb") as out:
        done = subprocess.run(**long_report, stdout=out, stderr=subprocess.PIPE, preexec_fn=limit)

    assert done.returncode == 2
    assert b"<stdout>: cannot be written" in done.stderr


def test_a_non_blocking_pipe_gets_the_whole_report(long_report):
    done = subprocess.run(
        **long_report, capture_output=True, preexec_fn=lambda: os.set_blocking(1, False)
    )

    assert len(json.loads(done.stdout)["findings"]) == 300
