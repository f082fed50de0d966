"""Whole processes on generated exports: plangate, conftest and `opa eval`."""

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

from .stacks import Estate

REGO = str(Path(__file__).with_name("two_rules.rego"))
TWO_RULES = ("scaleway-k8s-acl-no-open-cidr", "cpln-identity-gvc-required")
SCAN = [str(Path(sys.executable).with_name("plangate")), "scan", "--format", "json"]
ROUNDS = {20: 21, 10_000: 11, 100_000: 5}


def _plangate_violators(report):
    return {each["resource"]["id"] for each in report["findings"] if each["rule"] in TWO_RULES}


# Each is a command that takes the file last, and how to read the violating URNs from its JSON.
CONTENDERS = {
    "plangate, two rules": (
        [*SCAN, *(f"--only={rule}" for rule in TWO_RULES)],
        _plangate_violators,
    ),
    "plangate, all rules": (SCAN, _plangate_violators),
    "opa eval": (
        ["opa", "eval", "--format", "raw", "--data", REGO, "data.main.deny", "--input"],
        set,
    ),
    "conftest": (
        ["conftest", "test", "--output", "json", "--policy", REGO],
        lambda files: {each["msg"] for each in files[0].get("failures", [])},
    ),
}


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def _run(command):
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024), output.read()


def _generate(size, path):
    estate = Estate(size)
    estate.write(path)
    return estate.violators


def measure(size, directory):
    """The median cost of each contender. They take turns, so that noise falls on all alike."""
    path = directory / f"{size}.json"
    # Elsewhere, since a child's peak memory starts from that of its parent.
    with ProcessPoolExecutor(1) as pool:
        violators = pool.submit(_generate, size, path).result()
    costs = {name: [] for name in (*CONTENDERS, "python -c pass")}
    for _ in range(ROUNDS[size]):
        costs["python -c pass"].append(_run([sys.executable, "-c", "pass"])[0])
        for name, (command, read_violators) in CONTENDERS.items():
            cost, output = _run([*command, str(path)])
            if read_violators(json.loads(output)) != violators:
                raise SystemExit(f"{name} did not find the {len(violators)} planted violations")
            costs[name].append(cost)
    print(f"\n{size:,} resources, {path.stat().st_size / 1e6:.2f} MB, {len(violators)} violating")
    medians = {name: Cost(*map(median, zip(*each, strict=True))) for name, each in costs.items()}
    for name, (seconds, cpu_seconds, megabytes) in medians.items():
        print(f"  {name:22} {seconds:8.3f} s {cpu_seconds:8.3f} s CPU {megabytes:7.0f} MB")
    return medians


def _ratios(costs):
    """Each target, with the measured ratio and the highest that meets it."""
    for size in (10_000, 100_000):
        ours = costs[size]["plangate, two rules"]
        peer = min(costs[size]["opa eval"], costs[size]["conftest"])
        yield f"two rules, {size:,}: time over the faster peer's", ours.seconds / peer.seconds, 0.2
        yield f"two rules, {size:,}: memory over that peer's", ours.megabytes / peer.megabytes, 0.5
    small, medium, large = (costs[size]["plangate, all rules"].seconds for size in ROUNDS)
    yield "all rules, 100,000: over opa's two", large / costs[100_000]["opa eval"].seconds, 1
    yield "all rules: 100,000 over 10,000", large / medium, 12
    yield "all rules, 20: over python -c pass", small / costs[20]["python -c pass"].seconds, 10


def _prepare_as_an_install_does():
    """In a checkout, the bytecode and the parsed built-in rules may be missing or stale."""
    for package in ("plangate", "plangate_cel"):
        compileall.compile_dir(Path(find_spec(package).origin).parent, quiet=1)
    code = "from plangate.rules.loading.builtin import write_indexes; write_indexes()"
    subprocess.run([sys.executable, "-c", code], check=True)


def main():
    _prepare_as_an_install_does()
    with tempfile.TemporaryDirectory() as directory:
        costs = {size: measure(size, Path(directory)) for size in ROUNDS}
    print()
    for label, ratio, most in _ratios(costs):
        print(f"{label:52} {ratio:6.2f}  at most {most:<4} {'met' if ratio <= most else 'MISSED'}")


if __name__ == "__main__":
    main()
