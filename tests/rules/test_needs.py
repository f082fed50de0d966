"""What a rule needs is read from its syntax tree, never from its text."""

import pytest

from plangate.documents.document import Document
from plangate.rules.expressions.needs import Needs
from plangate.rules.format.pack import RulePack
from plangate.rules.loading.rule import Rule

SHARED = {
    "params": {"a": 1, "b": 2},
    "variables": [{"name": "v", "expression": "params.b > size(stack.ofType('*'))"}],
}


def rule(expression):
    written = {"id": "r", "match": {"types": ["*"]}, "validations": [{"expression": expression}]}
    return Rule(Document(written, "r.yaml"), RulePack("p", Document(SHARED, "_pack.yaml")))


@pytest.mark.parametrize(
    ("expression", "needs"),
    [
        ("self.parent == resource.stack && self.op != 'providerId'", Needs()),
        ("self.list.all(stack, stack.op == 'oldSelf')", Needs()),
        ("isSecret(self.a) || resource.options.protect", Needs()),
        ("resource['options'].?parent.hasValue()", Needs(whole_stack=True)),
        ("has(resource.providerId)", Needs(whole_stack=True)),
        ("variables.v", Needs(whole_stack=True)),
        ("names(self.?a, resource)", Needs(whole_stack=True)),
        ("resource.op == 'create' || oldSelf.hasValue()", Needs(operation=True, old_inputs=True)),
        ("resource.provider.region in data['regions']", Needs(provider=True, data={"regions"})),
        ("resource.config.a == resource.stackTags.a", Needs()),
    ],
)
def test_needs(expression, needs):
    assert rule(expression).needs == needs


@pytest.mark.parametrize(
    ("expression", "names"),
    [
        ("params['a'] > 0", ["a"]),
        ("params\n  // the limit\n  .?a.hasValue()", ["a"]),
        ("variables['v']", ["b"]),
        ("params[self.name] > 0", ["a", "b"]),
        ("self.note != 'params.a' && self.params.b", []),
    ],
)
def test_a_rule_gets_the_shared_parameters_that_it_reads(expression, names):
    assert list(rule(expression).info.params) == names
