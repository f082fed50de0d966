"""A small project in the working directory: rules on a made-up provider, a config and stacks."""

from pathlib import Path

import yaml

from tests.support.cli import plangate
from tests.support.stacks import export, state, write

DISK, QUEUE = "acme:index/disk:Disk", "acme:index/queue:Queue"
RULES = [
    {
        "id": "disk-encrypted",
        "controls": ["SC-28"],
        "match": {"types": [DISK]},
        "validations": [{"expression": "self.encrypted"}],
    },
    {
        "id": "disk-small",
        "enforcement": "disabled",
        "severity": "low",
        "match": {"types": [DISK]},
        "params": {"most": 100},
        "validations": [{"expression": "self.?size.orValue(0) <= params.most"}],
    },
    {
        "id": "queue-encrypted",
        "enforcement": "advisory",
        "match": {"types": [QUEUE]},
        "validations": [{"expression": "self.encrypted"}],
    },
]


def disk(name, encrypted=True, stack="dev", **inputs):
    return state(DISK, name, {"encrypted": encrypted, **inputs}, stack=stack)


def queue(name, encrypted=True, stack="dev"):
    return state(QUEUE, name, {"encrypted": encrypted}, stack=stack)


def save(file, *documents):
    return write(Path(file), yaml.safe_dump_all(documents, sort_keys=False))


def configure(*more_rules, **settings):
    save("rules.yaml", *RULES, *more_rules)
    save("plangate.yaml", {"rules": ["rules.yaml"], "builtin": False, **settings})


def stack_files(*resources):
    """One export for each stack that the resources belong to."""
    by_stack = {}
    for each in resources:
        by_stack.setdefault(each["urn"].split(":")[2], []).append(each)
    return [write(Path(f"{name}.json"), export(*group)) for name, group in by_stack.items()]


def scan(*arguments):
    """Takes resources, paths and flags."""
    files = stack_files(*(each for each in arguments if isinstance(each, dict)))
    others = (each for each in arguments if not isinstance(each, dict))
    return plangate("scan", *files, *others, "--format=json")


def blockers(run):
    found = run.report["findings"]
    return [(each["rule"], each["resource"]["name"]) for each in found if each["blocking"]]
