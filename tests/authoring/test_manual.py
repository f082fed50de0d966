import re

from tests.support.cli import plangate
from tests.support.needs import ROOT, shared
from tests.support.stacks import write


def test_the_rules_in_the_manual_pass_their_tests_and_lint_clean(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = (ROOT / "docs" / "writing-rules.md").read_text(encoding="utf-8")
    for number, block in enumerate(re.findall(r"^```yaml\n(.*?)^```", manual, re.M | re.S)):
        write(tmp_path / ("_pack.yaml" if "# _pack.yaml" in block else f"{number}.yaml"), block)

    assert plangate("test", ".").out == "  PASSED  6 passed, 0 failed in 4 rules\n"
    linted = plangate("lint", ".", "--schema", shared("rules/schemas"))
    assert linted.out == "  PASSED  0 errors, 0 warnings in 4 rules\n"
