import re

import pytest

from tests.support.cli import plangate
from tests.support.needs import ROOT
from tests.support.stacks import write

PAGES = [
    *(ROOT / name for name in ("README.md", "CONTRIBUTING.md", "tests/data/README.md")),
    *sorted([*ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/**/README.md")]),
]


def test_the_sample_rule_passes_its_own_tests(tmp_path):
    (rule,) = re.findall(r"(?s)```yaml\n(.*?)```", PAGES[0].read_text(encoding="utf-8"))

    assert plangate("test", write(tmp_path / "rule.yaml", rule)).code == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_to_a_file_leads_to_one(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)

    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_to_a_section_leads_to_one(page):
    def anchors(file):
        headings = re.findall(r"(?m)^#+ (.*)", file.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))

    assert [
        (to, at) for to, at in links if at not in anchors(page.parent / (to or page.name))
    ] == []
