from functools import cache

import pytest

from plangate.gate.selection import override_rule
from plangate.model.resource import Resource, Stack
from plangate.model.results import Results
from plangate.rules.builtin import builtin_rules
from plangate.rules.ruleset import RuleSet
from plangate.sources.values import decode_inputs


@pytest.fixture(scope="session")
def check():
    """The findings of the rules whose ids start so, on resources in the form of the cases."""
    rules = builtin_rules()
    settings = {rule.id: override_rule(rule.info, enforcement="mandatory") for rule in rules}

    @cache
    def rule_set(prefix):
        return RuleSet([rule for rule in rules if rule.id.startswith(prefix)], settings)

    def run(prefix, resources):
        stack = Stack.of(
            Resource(
                id=each["name"],
                type=each["type"],
                name=each["name"],
                encoded=decode_inputs(each["inputs"], each["type"]),
                provider_id=each.get("id"),
                dependencies=each.get("propertyDependencies", {}),
            )
            for each in resources
        )
        results = Results()
        rule_set(prefix).check(stack, results)
        return results.findings

    return run
