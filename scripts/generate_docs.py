"""Write docs/rule-reference.md and schemas/ from the rule files and the loading definitions."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from plangate.authoring.editor_schemas import editor_schemas
from plangate.model.inputs import render
from plangate.rules.loading.loader import load_rules
from plangate.rules.loading.rule import Rule

ROOT = Path(__file__).resolve().parents[1]

_INTRODUCTION = """\
# Built-in rules

<!-- Generated from rules/ by scripts/generate_docs.py. Edit the rule files instead. -->

A `mandatory` rule blocks, an `advisory` one warns, and a `disabled` one runs once the
[config](config.md) or `--only` switches it on. Controls are NIST SP 800-53 Rev. 5 ids.
`plangate rules ID` prints a rule's expressions, and each rule's file holds its tests.
"""


def generated_files() -> dict[Path, str]:
    schemas = {ROOT / "schemas" / name: text for name, text in editor_schemas().items()}
    return {ROOT / "docs" / "rule-reference.md": _reference(), **schemas}


def _reference() -> str:
    rules = sorted(load_rules([str(ROOT / "rules")]).rules, key=lambda it: (it.pack.name, it.id))
    packs = [list(group) for _, group in groupby(rules, lambda rule: rule.pack.name)]
    overview = ["| Pack | Rules | Covers |", "|---|---|---|"]
    for pack, size in ((each[0].pack, len(each)) for each in packs):
        covers = _cell(pack.definition.description)
        overview.append(f"| [{pack.name}](#{pack.name}) | {size} | {covers} |")
    sections = (line for each in packs for line in _pack(each))
    return "\n".join([_INTRODUCTION, *overview, *sections, ""])


def _pack(rules: list[Rule]) -> Iterator[str]:
    yield from ("", f"## {rules[0].pack.name}", "")
    yield from ("| Rule | Severity | Default | Requirement |", "|---|---|---|---|")
    for info in (rule.info for rule in rules):
        link = f"[{info.id}](#{info.id})"
        yield f"| {link} | {info.severity} | {info.enforcement} | {_cell(info.title)} |"
    for rule in rules:
        yield from _rule(rule)


def _rule(rule: Rule) -> Iterator[str]:
    info = rule.info
    yield from ("", f"### {info.id}", "", _prose(info.description or info.title), "")
    params = (f"`{name} = {render(default, None)}`" for name, default in info.params.items())
    file = Path(rule.document.file).relative_to(ROOT).as_posix()
    facts = {
        "Fix": _prose(info.fix),
        "Types": ", ".join(f"`{each}`" for each in rule.types),
        "Parameters": ", ".join(params),
        "Remediation": "available" if rule.definition.remediation else "",
        "Controls": ", ".join(info.controls),
        "Source": _prose(info.source),
        "File": f"[{file}](../{file})",
    }
    yield from (f"- **{label}:** {text}" for label, text in facts.items() if text)


def _prose(text: str) -> str:
    """On one line, with Markdown's marks escaped outside code spans and URLs."""
    parts = re.split(r"(`[^`]*`|https?://\S+)", " ".join(text.split()))
    parts[::2] = (re.sub(r"[*_<\[\\$]", r"\\\g<0>", each) for each in parts[::2])
    return "".join(parts)


def _cell(text: str) -> str:
    return _prose(text).replace("|", r"\|")


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
