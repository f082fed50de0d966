"""Reading many YAML manifests in one process, and with a worker for each core."""

import gc
import os
import tempfile
import time
from pathlib import Path
from statistics import median

import yaml

from plangate.sources.gather import gather

FILES = 2_000
OBJECTS_PER_FILE = 10
ROUNDS = 5


def _deployment(name):
    container = {
        "name": "app",
        "image": f"shop/{name}:1.4.2",
        "ports": [{"containerPort": 8080}],
        "env": [{"name": f"SETTING_{number}", "value": str(number)} for number in range(4)],
    }
    template = {"metadata": {"labels": {"app": name}}, "spec": {"containers": [container]}}
    spec = {"replicas": 2, "selector": {"matchLabels": {"app": name}}, "template": template}
    return {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": name}, "spec": spec}


def _seconds(directory, workers):
    start = time.perf_counter()
    (stack,) = gather([directory], workers=workers).stacks
    seconds = time.perf_counter() - start
    if stack.size != FILES * OBJECTS_PER_FILE:
        raise SystemExit(f"{workers} workers read {stack.size} objects")
    return seconds


def main():
    gc.disable()  # as the CLI does
    with tempfile.TemporaryDirectory() as directory:
        for file in range(FILES):
            objects = [_deployment(f"app-{file}-{each}") for each in range(OBJECTS_PER_FILE)]
            Path(directory, f"{file}.yaml").write_text(yaml.dump_all(objects, Dumper=yaml.CDumper))
        counts = (1, os.cpu_count())
        rounds = [[_seconds(directory, workers) for workers in counts] for _ in range(ROUNDS)]
    for workers, seconds in zip(counts, zip(*rounds, strict=True), strict=True):
        print(f"{FILES:,} files, at most {workers} workers: {median(seconds):.2f} s")


if __name__ == "__main__":
    main()
