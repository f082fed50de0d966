"""`plangate eval`: one expression in the dialect of rules, alone or on resources."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from plangate.documents.document import Document
from plangate.evaluation.showing import show
from plangate.model.errors import InputError
from plangate.model.globs import glob_matches
from plangate.model.resource import Resource, Stack
from plangate.model.unknowns import WITHHELD, explain_error
from plangate.rules.expressions.environment import compile_source
from plangate.rules.format.pack import RulePack
from plangate.rules.loading.rule import Rule
from plangate.rules.running.runner import RuleRunner
from plangate.rules.stack.stack_value import StackValue
from plangate_cel import CompileError, EvalError, Optional, Unknown

_NOT_IN_SCOPE = ("params", "variables", "item", "key")


class Answer(NamedTuple):
    """`text` holds no secret. `is_empty` marks an error, or an optional with no value."""

    resource: Resource
    text: str
    is_error: bool
    is_empty: bool


class Trial:
    """Raises `InputError` for an expression that does not compile."""

    def __init__(self, source: str) -> None:
        try:
            self._program = compile_source(source)
        except CompileError as error:
            raise InputError(f"<expression>:{error}") from None
        self._names = sorted({reference[0] for reference in self._program.references})
        for name in filter(_NOT_IN_SCOPE.__contains__, self._names):
            raise InputError(f"`{name}` exists only inside a rule; try it with `plangate test`")

    def alone(self) -> str:
        if self._names:
            name = "self" if "self" in self._names else self._names[0]
            raise InputError(f"`{name}` needs resources: name a file after the expression")
        if isinstance(value := self._program.outcome({}), EvalError):
            raise InputError(str(value))
        return show(value)

    def on(self, stacks: Iterable[Stack], types: Iterable[str]) -> Iterator[Answer]:
        """For each resource that a rule with these `types` would check."""
        runner = RuleRunner(self._as_rule(), {})
        for stack in stacks:
            view = StackValue(stack)
            matching = [
                resource
                for resource_type in stack.by_type
                if any(glob_matches(pattern, resource_type) for pattern in types)
                for resource in stack.by_type[resource_type]
                if resource.op not in ("read", "delete")
            ]
            for resource in sorted(matching, key=lambda each: each.id):
                value = self._program.outcome(runner.scope(resource, view))
                masked = self._program.outcome(runner.scope(resource, view.without_secrets))
                is_error = isinstance(value, EvalError)
                is_empty = is_error or (isinstance(value, Optional) and not value.present)
                yield Answer(resource, _text(value, masked), is_error, is_empty)

    def _as_rule(self) -> Rule:
        validations = [{"expression": self._program.source}]
        written = {"id": "eval", "match": {"types": ["*"]}, "validations": validations}
        return Rule(Document(written, "<expression>"), RulePack(""))


def _text(value: Any, masked: Any) -> str:
    """Like a verdict, a bool comes from the plaintext. All else comes from masked inputs."""
    if isinstance(value, bool):
        return show(value)
    if isinstance(value, EvalError):
        return explain_error(masked)
    if isinstance(value, Unknown):
        sources = (each for each in value.sources if each.reason != WITHHELD)
        paths = ", ".join(dict.fromkeys(each.path for each in sources if each.path))
        return f"[unknown] (depends on {paths})" if paths else "[unknown]"
    return "[secret]" if isinstance(masked, EvalError) else show(masked)
