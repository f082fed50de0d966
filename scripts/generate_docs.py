"""Write the rule reference, a page for each pack, and the editor schemas in schemas/."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from plangate.authoring.editor_schemas import editor_schemas
from plangate.model.inputs import render
from plangate.rules.loading.loader import load_rules
from plangate.rules.loading.rule import Rule

ROOT = Path(__file__).resolve().parents[1]

_GENERATED = "<!-- Generated from rules/ by scripts/generate_docs.py. Edit the rule files. -->"
_INTRODUCTION = """\
A `mandatory` rule blocks, an `advisory` one warns, and a `disabled` one runs once the
[config](config.md), a [framework](compliance.md) or `--only` switches it on.
`plangate rules ID` prints a rule's expressions, and each rule's file holds its tests.
"""
_LEVELS = ("mandatory", "advisory", "disabled")
_MOST_TYPES = 20


def generated_files() -> dict[Path, str]:
    rules = sorted(load_rules([str(ROOT / "rules")]).rules, key=lambda it: (it.pack.name, it.id))
    packs = {name: list(group) for name, group in groupby(rules, lambda rule: rule.pack.name)}
    pages = {f"rules/{name}.md": _pack_page(each) for name, each in packs.items()}
    pages["rule-reference.md"] = _index(packs)
    return {
        **{ROOT / "docs" / name: "\n".join([*lines, ""]) for name, lines in pages.items()},
        **{ROOT / "schemas" / name: text for name, text in editor_schemas().items()},
    }


def _index(packs: dict[str, list[Rule]]) -> Iterator[str]:
    yield from ("# Built-in rules", "", _GENERATED, "", _INTRODUCTION)
    yield from _table("Pack", "Rules", *_LEVELS, "Covers")
    for name, rules in packs.items():
        covers = _cell(rules[0].pack.definition.description)
        yield _row(f"[{name}](rules/{name}.md)", *_counts(rules), covers)
    yield _row("all", *_counts([rule for rules in packs.values() for rule in rules]), "")


def _counts(rules: list[Rule]) -> list[int]:
    levels = [rule.info.enforcement for rule in rules]
    return [len(rules), *map(levels.count, _LEVELS)]


def _pack_page(rules: list[Rule]) -> Iterator[str]:
    pack = rules[0].pack
    yield from (f"# The {pack.name} rules", "", _GENERATED, "", _prose(pack.definition.description))
    yield "The [index](../rule-reference.md) explains the default levels."
    yield from ("Controls are NIST SP 800-53 Rev. 5 ids.", "")
    yield from _table("Rule", "Severity", "Default", "Requirement")
    for info in (rule.info for rule in rules):
        yield _row(f"[{info.id}](#{info.id})", info.severity, info.enforcement, _cell(info.title))
    for rule in rules:
        yield from _rule(rule)
    shared = {"Type aliases": pack.definition.types, "Subjects": pack.definition.subjects}
    if any(shared.values()):
        yield from ("", "## Names for your own rules", "")
        yield f"[_pack.yaml](../../rules/{pack.name}/_pack.yaml) defines these, and"
        yield from ("[your rules](../writing-rules.md) can use them.", "")
    for label, names in shared.items():
        if names:
            yield f"- **{label}:** " + ", ".join(f"`{pack.name}.{name}`" for name in names)


def _table(*headings: str) -> list[str]:
    return [_row(*headings), "|" + "---|" * len(headings)]


def _row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _rule(rule: Rule) -> Iterator[str]:
    info = rule.info
    yield from ("", f"## {info.id}", "", _prose(info.description or info.title), "")
    params = (f"`{name} = {render(default, None)}`" for name, default in info.params.items())
    file = Path(rule.document.file).relative_to(ROOT).as_posix()
    facts = {
        "Fix": _prose(info.fix),
        "Types": _types(rule.types),
        "Except": _types(rule.definition.match.exclude),
        "Parameters": ", ".join(params),
        "Remediation": "available" if rule.definition.remediation else "",
        "Controls": ", ".join(info.controls),
        "Source": _prose(info.source),
        "File": f"[{file}](../../{file})",
    }
    yield from (f"- **{label}:** {text}" for label, text in facts.items() if text)


def _types(tokens: tuple[str, ...]) -> str:
    rest = len(tokens) - _MOST_TYPES
    listed = ", ".join(f"`{each}`" for each in tokens[:_MOST_TYPES])
    return f"{listed} and {rest} more" if rest > 0 else listed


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
