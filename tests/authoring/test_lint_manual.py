import re

from tests.support.cli import plangate
from tests.support.needs import ROOT, sdk_schemas
from tests.support.stacks import write


def test_the_example_in_the_lint_page_gives_the_error_that_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "lint.md").read_text(encoding="utf-8")
    rule, error = re.search(r"```yaml\n(.*?)```\n\n```\n(.*?)```", page, re.S).groups()
    schemas = (f"--schema={sdk_schemas() / name}.json" for name in ("azure", "azure-native"))

    run = plangate("lint", write(tmp_path / "r.yaml", rule), *schemas)

    assert run.code == 1
    assert error in run.out
