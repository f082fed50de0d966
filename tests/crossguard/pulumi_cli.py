"""The real Pulumi CLI, offline: a file backend in a directory, and stand-in provider plugins.

project = Project(tmp_path, 'import pulumi; pulumi.CustomResource("cpln:index:X", "x", {})')
run = project.preview("--policy-pack", BASELINE)
assert run.blocked == {("some-rule", "x")}
"""

import importlib.util
import json
import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

from tests.support.needs import ROOT, program

BASELINE = ROOT / "policypacks" / "baseline"
STRICT = ROOT / "policypacks" / "strict"
SDKS = {
    "scaleway": "pulumiverse_scaleway",
    "cpln": "pulumiverse_cpln",
    "kubernetes": "pulumi_kubernetes",
}
_PROVIDER = Path(__file__).with_name("stand_in_provider.py")


class Diagnostic(NamedTuple):
    policy: str
    urn: str
    level: str
    message: str

    @property
    def name(self):
        return self.urn.rpartition("::")[2]


class Run(NamedTuple):
    """`events` are those of `preview` and `up`. An `up` logs only its last phase."""

    code: int
    out: str
    err: str
    events: list

    def of_kind(self, kind):
        return [event[kind] for event in self.events if kind in event]

    @property
    def diagnostics(self):
        return [
            Diagnostic(
                each["policyName"],
                each.get("resourceUrn", ""),
                each["enforcementLevel"],
                each["message"],
            )
            for each in self.of_kind("policyEvent")
        ]

    @property
    def blocked(self):
        """The policy and the resource's name, for each mandatory diagnostic."""
        return {(each.policy, each.name) for each in self.diagnostics if each.level == "mandatory"}


def offline_environment(home):
    """For a CLI that keeps everything under `home`, and finds this Python first on PATH."""
    backend = home / "backend"
    backend.mkdir(parents=True, exist_ok=True)
    path = [os.path.dirname(sys.executable), os.path.dirname(program("pulumi")), os.environ["PATH"]]
    inherited = {key: value for key, value in os.environ.items() if not key.startswith("PULUMI_")}
    return inherited | {
        "PATH": os.pathsep.join(path),
        "PULUMI_HOME": str(home),
        "PULUMI_BACKEND_URL": backend.as_uri(),
        "PULUMI_CONFIG_PASSPHRASE": "example",
        "PULUMI_SKIP_UPDATE_CHECK": "true",
        "PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION": "true",
        "PULUMI_EXPERIMENTAL": "true",
        "PULUMI_DEBUG_COMMANDS": "true",
    }


class Project:
    """The Python project `shop` with the stack `dev`, in `root / "shop"`."""

    def __init__(self, root, source, providers=tuple(SDKS)):
        self.directory = root / "shop"
        self.directory.mkdir(parents=True)
        self.home = root / "pulumi-home"
        self.environment = offline_environment(self.home)
        self.event_log = root / "events.jsonl"
        self.checkpoint = self.home / "backend/.pulumi/stacks/shop/dev.json"
        for name in providers:
            _install_stand_in(self.home, name)
        (self.directory / "Pulumi.yaml").write_text("name: shop\nruntime: python\n")
        self.write(source)
        created = self.pulumi("stack", "init", "dev")
        assert created.code == 0, created.err

    def write(self, source):
        (self.directory / "__main__.py").write_text(textwrap.dedent(source), encoding="utf-8")

    def pulumi(self, *arguments):
        done = subprocess.run(
            [program("pulumi"), "--non-interactive", "--color=never", *map(str, arguments)],
            cwd=self.directory,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        return Run(done.returncode, done.stdout, done.stderr, [])

    def preview(self, *arguments):
        return self._logged("preview", *arguments)

    def up(self, *arguments):
        return self._logged("up", "--yes", *arguments)

    def _logged(self, *arguments):
        self.event_log.write_bytes(b"")
        run = self.pulumi(*arguments, "--event-log", self.event_log)
        return run._replace(events=list(map(json.loads, self.event_log.read_bytes().splitlines())))

    def existing(self):
        """The names of the resources in the stack's state."""
        latest = json.loads(self.checkpoint.read_bytes())["checkpoint"].get("latest") or {}
        return {each["urn"].rpartition("::")[2] for each in latest.get("resources") or ()}


def _install_stand_in(home, name):
    """Under the version that the provider's SDK asks for, if that is installed."""
    version = "1.0.0"
    if name in SDKS and (sdk := importlib.util.find_spec(SDKS[name])):
        plugin = Path(sdk.origin).with_name("pulumi-plugin.json")
        version = json.loads(plugin.read_bytes())["version"]
    script = home / "plugins" / f"resource-{name}-v{version}" / f"pulumi-resource-{name}"
    script.parent.mkdir(parents=True)
    script.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, str(_PROVIDER), version])}\n")
    script.chmod(0o755)
