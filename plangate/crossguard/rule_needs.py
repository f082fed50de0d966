"""What a rule needs beyond the one resource that `Analyze` shows."""

from plangate.rules.format.definition import DEFAULT_OPERATIONS
from plangate.rules.loading.rule import Rule


def needs_stack(rule: Rule) -> bool:
    """Other resources, and a resource's parent and id, come only with `AnalyzeStack`."""
    return "stack" in rule.compiled.names or _reads_of_resource(rule, "parent", "providerId")


def guards_change(rule: Rule) -> bool:
    """The operation and the old inputs never come."""
    is_selective = set(rule.definition.match.operations) != set(DEFAULT_OPERATIONS)
    return is_selective or "oldSelf" in rule.compiled.names or _reads_of_resource(rule, "op")


def _reads_of_resource(rule: Rule, *fields: str) -> bool:
    return "resource" in rule.compiled.names and not rule.compiled.named_keys.isdisjoint(fields)
