"""The built-in rules against the providers' schemas, as they are and with every typo."""

import copy
import json
from pathlib import Path

import pytest

from plangate.authoring.lint import Catalog, lint
from plangate.model.paths import value_at
from plangate.rules.expressions.environment import compile_source
from plangate.rules.format.item_paths import parse_item_path
from plangate.rules.loading.builtin import BUILTIN_DIRECTORY
from plangate.rules.loading.documents import PACK_FILE, own_documents
from plangate_cel.tree import Call, Index, Literal, Select, walk
from tests.support.cli import plangate
from tests.support.needs import shared

EXPRESSION_KEYS = ("when", "expression", "messageExpression", "remediation")


def crds():
    return [str(each) for each in shared("kubernetes/crds").glob("*_podidentityassociations.*")]


@pytest.mark.parametrize("with_crds", [False, True])
def test_the_built_in_rules_lint_clean(with_crds, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = [each for path in crds() for each in ("--crds", path)] if with_crds else []

    run = plangate("lint", "--schema", shared("rules/schemas"), *flags)

    *notes, tally = run.out.splitlines()
    assert (run.code, tally) == (0, "  PASSED  0 errors, 0 warnings in 75 built-in rules"), run.out
    assert all("with no schema: kubernetes:" in note for note in notes)


def texts(value, path=()):
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from texts(member, (*path, key))


def ends_in_expression(source):
    """Where each field name, constant key and type token ends."""
    for node in walk(compile_source(source).tree):
        match node:
            case Select():
                yield node.end
            case (
                Index(key=Literal(value=str()) as key)
                | Call(name="_in_", arguments=(Literal(value=str()) as key, Select(field="inputs")))
            ):
                yield key.end - 1
            case Literal(value=str(text)) if text.count(":") == 2 and text[-1].isalpha():
                yield from (
                    [node.end - 1] if text.rpartition(":")[2].istitle() or "/" in text else []
                )


def name_ends(path, text):
    if "types" in path[:2]:
        return [len(text.rstrip("*:/"))]
    if path[-1] == "forEach":
        return [each.offset + len(each.key) for each in parse_item_path(text) if each.key]
    return sorted(set(ends_in_expression(text))) if path[-1] in EXPRESSION_KEYS else []


def mutants(document):
    """The document with one name misspelt, for each name, and that name in its context."""
    for path, text in texts(document):
        for end in name_ends(path, text):
            mutant = copy.deepcopy(document)
            value_at(mutant, path[:-1])[path[-1]] = f"{text[: end - 1]}q{text[end - 1 :]}"
            yield mutant, text[max(end - 40, 0) : end]


def test_lint_catches_nearly_every_misspelt_field_and_type_token(tmp_path):
    """With no --crds, which leaves it least to go by."""
    catalog = Catalog([str(shared("rules/schemas"))], [])
    documents = {}
    for file in sorted(Path(BUILTIN_DIRECTORY).glob("*/*.yaml")):
        (document,) = own_documents(file.read_bytes(), str(file))
        copied = tmp_path / file.parent.name / file.name
        copied.parent.mkdir(exist_ok=True)
        documents[copied] = {key: each for key, each in document.value.items() if key != "tests"}
        copied.write_text(json.dumps(documents[copied]))

    def errors(file):
        faults = lint([str(file.parent if file.name == PACK_FILE else file)], catalog).faults
        return {each.message.partition("\n")[0] for each in faults if not each.is_warning}

    tried, missed = 0, []
    for file, document in documents.items():
        before = errors(file)
        for mutant, context in mutants(document):
            file.write_text(json.dumps(mutant))
            tried += 1
            missed += [] if errors(file) - before else [(file.name, context)]
        file.write_text(json.dumps(document))

    print(f"lint caught {tried - len(missed)} of {tried} misspellings", *missed, sep="\n")
    assert tried > 600
    assert len(missed) <= 0.02 * tried
