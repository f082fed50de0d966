"""Writes `tests/data/release`. Run it with the Python that has version 0.1.0 installed:

python -P tests/release/record.py
"""

import gzip
import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from pkgutil import resolve_name

import plangate

# After the import above, so that the checkout's own plangate is not the one recorded.
sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.release import surface
from tests.release.estate import pulumi_files, write_estate
from tests.support.cli import plangate as run
from tests.support.needs import data

COMMANDS = ("scan", "test", "lint", "rules", "eval", "init")


def described(thing):
    kinds = (surface.parameters, surface.required, surface.attributes)
    return {kind.__name__: " ".join(kind(thing)) for kind in kinds}


def fingerprints(paths, rule_ids):
    """By rule, the starts of its fingerprints, except those of findings with no evidence."""
    found = {}
    for finding in plangate.scan(paths, only=rule_ids).findings:
        if finding.evidence:
            found.setdefault(finding.rule, set()).add(finding.fingerprint[:8])
    return found


def record(target):
    rules = run("rules", "--format=json").report
    ids = [rule["id"] for rule in rules]
    estate = write_estate(Path.cwd())
    found = {}
    for paths in (estate, *pulumi_files()):
        for rule, starts in fingerprints(paths, ids).items():
            found.setdefault(rule, set()).update(starts)
    recorded = {
        "names": {name: described(resolve_name(name)) for name in surface.public_names()},
        "flags": {command: " ".join(surface.flags(command)) for command in COMMANDS},
        "rules": {it["id"]: [it["severity"], it["enforcement"], *it["params"]] for it in rules},
        "fingerprints": {rule: " ".join(sorted(found[rule])) for rule in sorted(found)},
    }
    sections = (
        f'"{key}": {{\n' + ",\n".join(json.dumps(dict([row]))[1:-1] for row in rows.items()) + "\n}"
        for key, rows in recorded.items()
    )
    (target / "recorded.json").write_text("{\n" + ",\n".join(sections) + "\n}\n")

    only = [f"--only={each}" for each in ids]
    run("scan", *estate, *only, "--strict", "--on-unknown=fail", "--write-baseline=baseline")
    (target / "baseline.json.gz").write_bytes(gzip.compress(Path("baseline").read_bytes(), mtime=0))

    # Outside a Git work tree, a baseline names files from the working directory.
    with chdir(shutil.copytree(target / "secret-in-text", "secret-in-text")):
        baseline = target / "secret-in-text/baseline.json"
        run("scan", "manifests.yaml", "--rules=rules.yaml", "--write-baseline", baseline)

    run("init")
    shutil.copytree("policies", target / "project/policies", dirs_exist_ok=True)
    shutil.copy("plangate.yaml", target / "project")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        record(data("release"))
