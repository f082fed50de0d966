"""Follows docs/tutorial.md: writes its files, runs its commands and compares what they print."""

import re
import shutil
import subprocess

from tests.crossguard.pulumi_cli import Project
from tests.support.needs import ROOT, shared
from tests.support.stacks import write


def printed_pattern(shown):
    """`...` stands for any lines."""
    lines = (r"(?:.*\n)*?" if each == "..." else rf"{re.escape(each)} *\n" for each in shown)
    return "".join(lines)


def test_the_tutorial_works_as_written(tmp_path):
    project = Project(tmp_path, "", ["scaleway"])
    shutil.copy(shared("rules/schemas/scaleway.json"), project.directory)
    tutorial = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    commands = []

    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", tutorial, re.M | re.S):
        if language != "console":
            write(project.directory / block.splitlines()[0].removeprefix("# "), block)
            continue
        for command, *shown in map(str.splitlines, re.split(r"^\$ ", block, flags=re.M)[1:]):
            done = subprocess.run(
                command,
                shell=True,
                cwd=project.directory,
                env=project.environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
            )
            assert re.fullmatch(printed_pattern(shown), done.stdout), done.stdout + done.stderr
            is_failure = any("FAIL" in each or "[mandatory]" in each for each in shown)
            assert (done.returncode != 0) == is_failure, command
            commands.append(command)

    assert commands[0] == "plangate init"
    assert "pulumi preview --policy-pack policypack" in commands
