"""Answers recorded from kube-apiserver, and the rules of published CRDs."""

import json

import pytest
import yaml

import plangate_cel
from plangate_cel import CelError, EvalError
from tests.support.needs import shared, shared_cases


@pytest.mark.parametrize("case", shared_cases("kubernetes/libraries.jsonl"), ids=lambda c: c["id"])
def test_the_libraries_answer_as_the_api_server_does(case):
    def run():
        return plangate_cel.compile(case["expr"], profile="kubernetes").evaluate({})

    if case["expect"] == "error":
        with pytest.raises(EvalError if case["stage"] == "runtime" else CelError):
            run()
    else:
        assert run() is case["expect"]


def expressions_in(node):
    if isinstance(node, dict):
        for rule in node.get("x-kubernetes-validations", ()):
            yield from (rule[key] for key in ("rule", "messageExpression") if key in rule)
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from expressions_in(child)


def test_every_rule_of_every_crd_compiles():
    sources = set()
    for path in shared("kubernetes/crds").iterdir():
        text = path.read_text(encoding="utf-8")
        crd = json.loads(text) if path.suffix == ".json" else yaml.load(text, yaml.BaseLoader)
        sources.update(expressions_in(crd))

    programs = [
        plangate_cel.compile(source, profile="kubernetes", variables=("self", "oldSelf"))
        for source in sources
    ]

    assert len(programs) > 400
