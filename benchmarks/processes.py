"""Timing whole processes against each other."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import NamedTuple

# A development environment starts Python more slowly than one with plangate alone.
BIN = Path(os.environ.get("PLANGATE_BIN") or Path(sys.executable).parent)
SCAN = [str(BIN / "plangate"), "scan", "--format", "json"]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def run(command):
    """Its cost, and what it printed."""
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024), output.read()


def elsewhere(function, *arguments):
    """Calls it in another process, since a child's peak memory starts from that of its parent."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def compare(contenders, path, rounds, planted):
    """The median cost of each contender. They take turns, so that noise falls on all alike.

    Each is a command that takes the file last, and a function that reads from its JSON what it
    found, which must be what was `planted`.
    """
    costs = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (command, read_found) in contenders.items():
            cost, output = run([*command, str(path)])
            if read_found and read_found(json.loads(output)) != planted:
                raise SystemExit(f"{name} did not find what was planted")
            costs[name].append(cost)
    medians = {name: Cost(*map(median, zip(*each, strict=True))) for name, each in costs.items()}
    for name, (seconds, cpu_seconds, megabytes) in medians.items():
        print(f"  {name:30} {seconds:8.3f} s {cpu_seconds:8.3f} s CPU {megabytes:7.0f} MB")
    return medians


def prepare_as_an_install_does():
    """In a checkout, the bytecode and the indexes of the built-in rules may be missing."""
    for package in ("plangate", "plangate_cel"):
        compileall.compile_dir(Path(find_spec(package).origin).parent, quiet=1)
    subprocess.run([BIN / "plangate", "rules"], check=True, stdout=subprocess.DEVNULL)
