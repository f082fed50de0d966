"""Problems and failed rules as findings. All text comes from the schema or from masked inputs."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from plangate.model.evidence import SIZE, evidence_at, released_evidence_at
from plangate.model.finding import Finding, Status
from plangate.model.paths import FieldPath, value_at
from plangate.model.resource import Resource
from plangate.model.results import Explainer
from plangate.model.truth import Truth
from plangate.model.unknowns import explain_error, reasons_of
from plangate_cel import EvalError, Program, Unknown

from .. import CRD_SCHEMA, CRD_VALIDATION
from ..expressions import computed_message, fields_named
from .problems import Problem, server_path
from .rules import CompiledRule
from .structural import Schema
from .submission import Submission
from .typed import escaped
from .version import Version


class FindingWriter:
    """Words the findings of one custom resource."""

    def __init__(
        self, resource: Resource, version: Version, plain: Submission, explain: Explainer | None
    ) -> None:
        self._masked = Submission(resource, version, masked=True) if resource.has_secrets else plain
        self._resource = resource
        self._inputs = resource.inputs
        self._version = version
        self._explain = explain

    def problem(self, problem: Problem, forgiven: Truth) -> Finding:
        steps = self._public(problem.steps)
        schema = self._version.schema if problem.keys == "bracketed" else None
        place = server_path(steps, schema) or "the object"
        if steps == problem.steps:
            message = f"{place} {problem.complaint}{problem.hint}"
        else:
            message = f"a value inside the secret {place} {problem.complaint}"
        if isinstance(forgiven, Unknown):
            cause = self._resource.origin.explain(forgiven)
            message += f", unless this update leaves it unchanged. {cause}"
        field = steps if problem.field is None else problem.field
        evidence = evidence_at(self._inputs, [steps])
        # A baseline covers a part of what it recorded, but here less is worse.
        is_too_small = problem.keyword in ("minItems", "minProperties")
        size = evidence_at(self._inputs, [(*steps, SIZE)]) if is_too_small else ()
        released = released_evidence_at(self._inputs, [steps], evidence)
        return Finding(
            rule=CRD_SCHEMA,
            status="unknown" if isinstance(forgiven, Unknown) else "violation",
            resource=self._resource,
            message=message,
            path=field if isinstance(field, str) else server_path(self._public(field), schema),
            steps=steps,
            value=self._shown(steps),
            check=problem.keyword,
            evidence=evidence + size,
            released_evidence=None if released == evidence + size else released,
            identity=evidence,
            reasons=reasons_of(forgiven) if isinstance(forgiven, Unknown) else frozenset(),
        )

    def rule(self, rule: CompiledRule, path: FieldPath, schema: Schema, outcome: Any) -> Finding:
        """`outcome` is what the rule gave in place of true."""
        explanation: tuple[tuple[str, str], ...] = ()
        if self._explain:
            explanation = self._explain(rule.program, rule.bindings(*self._selves(path, schema)))
        status: Status
        if isinstance(outcome, EvalError):
            status, message, steps = "error", rule.label, path
            cause = explain_error(rule.program.outcome(rule.bindings(*self._selves(path, schema))))
            explanation = explanation or ((rule.written.rule.strip(), f"error: {cause}"),)
        elif isinstance(outcome, Unknown):
            status, steps = "unknown", (*path, *rule.field)
            message = f"{self._resource.origin.explain(outcome)} The rule: {rule.label}"
        else:
            status, steps = "violation", (*path, *rule.field)
            message = self._message(rule, path, schema)
        steps = self._public(steps)
        deciding = list(map(self._public, self._deciding(rule, path, schema)))
        own = evidence_at(self._inputs, deciding)
        evidence = own or self._presence(rule, path, schema)
        released = released_evidence_at(self._inputs, deciding, own)
        return Finding(
            rule=CRD_VALIDATION,
            status=status,
            resource=self._resource,
            message=message,
            path=server_path(steps, self._version.schema),
            steps=steps,
            value=self._shown(steps),
            check=" ".join(rule.written.rule.split()),
            evidence=evidence,
            released_evidence=None if released == evidence else released,
            reasons=reasons_of(outcome) if isinstance(outcome, Unknown) else frozenset(),
            explanation=explanation,
        )

    def _selves(self, path: FieldPath, schema: Schema) -> tuple[Any, Any]:
        return self._masked.value_at(path, schema), self._masked.old_value_at(path, schema)

    def _message(self, rule: CompiledRule, path: FieldPath, schema: Schema) -> str:
        if rule.wording is None:
            return rule.message
        value, old = self._selves(path, schema)
        # A message gets the plain old value, even where its rule gets an optional.
        bindings = {"self": value} if old is None else {"self": value, "oldSelf": old}
        return computed_message(rule.wording, bindings) or rule.message

    def hidden_rules(self, path: FieldPath, unknown: Unknown) -> Finding:
        steps = self._public(path)
        return Finding(
            rule=CRD_VALIDATION,
            status="unknown",
            resource=self._resource,
            message=self._resource.origin.explain(unknown),
            path=server_path(steps, self._version.schema),
            steps=steps,
            check="rules inside",
            reasons=reasons_of(unknown),
            evidence=evidence_at(self._inputs, [steps]),
        )

    def _deciding(self, rule: CompiledRule, path: FieldPath, schema: Schema) -> Iterator[FieldPath]:
        """What the verdict rests on. A field that is present says nothing more to `has`."""
        for field, is_only_tested in self_fields(rule.program, schema):
            steps = (*path, *field)
            if not is_only_tested or value_at(self._inputs.masked.values, steps) is None:
                yield steps

    def _presence(self, rule: CompiledRule, path: FieldPath, schema: Schema) -> tuple[str, ...]:
        """The evidence of a rule that only forbids fields, whatever their values are."""
        fields = [field for field, _ in self_fields(rule.program, schema)] or [()]
        places = (self._public((*path, *field)) for field in fields)
        keys = (".".join(each for each in place if isinstance(each, str)) for place in places)
        return tuple(sorted({f"{each or 'the object'} is set" for each in keys}))

    def _shown(self, steps: FieldPath) -> str | None:
        is_object = isinstance(value_at(self._inputs.values, steps), dict)
        return None if is_object else self._inputs.shown(steps)

    def _public(self, steps: FieldPath) -> FieldPath:
        """The path, cut before any key that is part of a secret value."""
        if (secret := self._inputs.secret_around(steps)) is None:
            return steps
        schema: Schema | None = self._version.schema
        for depth, step in enumerate(steps):
            is_public = isinstance(step, int) or (schema is not None and step in schema.properties)
            if depth >= len(secret) and not is_public:
                return steps[:depth]
            schema = schema and schema.child(step)
        return steps


@lru_cache(maxsize=1024)
def self_fields(program: Program, schema: Schema) -> list[tuple[FieldPath, bool]]:
    """The fields of `self` that a rule names, and for each whether only `has` looks at it."""
    named = fields_named(program, "self").items()
    return [(tuple(_unescaped(names, schema)), is_only_tested) for names, is_only_tested in named]


def _unescaped(names: FieldPath, schema: Schema | None) -> Iterator[str | int]:
    for name in names:
        properties = schema.properties if schema else ()
        key = next((each for each in properties if escaped(each) == name), name)
        yield key
        schema = schema and schema.child(key)
