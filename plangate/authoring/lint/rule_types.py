"""What each part of a rule must give, and which conditions guard it."""

import json
from collections.abc import Iterator, Sequence
from itertools import takewhile

from plangate.model.paths import FieldPath, value_at
from plangate.rules.expressions.environment import compile_source
from plangate.rules.format.item_paths import PathStep, PathSyntaxError, parse_item_path
from plangate.rules.format.pack import RulePack
from plangate.rules.loading.rule import Rule
from plangate_cel.checker import Binding, Guard, Place, Problem, Risk
from plangate_cel.checker.members import member
from plangate_cel.checker.types import (
    DYN,
    INT,
    NEVER,
    STRING,
    CelType,
    comparable,
    contents,
    describe,
    describe_with_advice,
    may_be,
    union,
)

from .expressions import Expressions, Origin, Typed, declarations
from .names import Names, params_type


def check_pack(pack: RulePack, inputs: CelType, names: Names) -> list[Problem]:
    """Its variables, whether or not a rule reads them. A rule may declare their parameters."""
    problems: list[Problem] = []
    variables = declarations(pack.document, pack.definition.variables)
    expressions = Expressions(names.checker, names.scope(inputs, DYN), variables, problems)
    for name in variables:
        expressions.variable(name)
    return problems


def check_rule(rule: Rule, inputs: CelType, names: Names) -> list[Problem]:
    return _RuleCheck(rule, inputs, names).run()


class _RuleCheck:
    def __init__(self, rule: Rule, inputs: CelType, names: Names) -> None:
        self.rule = rule
        self.inputs = inputs
        self.checker = names.checker
        self.problems: list[Problem] = []
        self.risks: dict[Place, Risk] = {}
        pack = rule.pack.definition
        self.scope = names.scope(inputs, params_type(pack.params | rule.definition.params))
        shared = declarations(rule.pack.document, pack.variables)
        variables = shared | declarations(rule.document, rule.definition.variables)
        self.expressions = Expressions(self.checker, self.scope, variables, self.problems)

    def run(self) -> list[Problem]:
        for variable in self.rule.definition.variables:
            self.expressions.variable(variable.name)
        when = self.part(self.expressions, ("match", "when"), "bool", [])
        guards = [when.guard(True)] if when else []
        failures = [
            self.validation(index, guards) for index in range(len(self.rule.definition.validations))
        ]
        # A remediation runs after any one failure, so only a lone validation guards it.
        cause = failures[0] if len(failures) == 1 else guards
        if remediation := self.part(self.expressions, ("remediation",), "map", cause):
            origin = Origin(self.rule.document, ("remediation",))
            for key, message in _misfits(remediation.type, self.inputs):
                self.problems.append(Problem(origin, max(origin.source.find(key), 0), message))
        return [*self.problems, *(risk.problem for risk in self.risks.values())]

    def validation(self, index: int, guards: list[Guard]) -> list[Guard]:
        """Gives what holds where it fails."""
        path, expressions = ("validations", index), self.expressions
        if self.rule.definition.validations[index].for_each:
            item, key, steps = self.items(Origin(self.rule.document, (*path, "forEach")))
            expressions = expressions.with_names({"item": Binding(item), "key": Binding(key)})
            guards = [*guards, Guard(compile_source(_presence(steps)).tree, self.scope, True)]
        if test := self.part(expressions, (*path, "expression"), "bool", guards):
            guards = [*guards, test.guard(False)]
        self.part(expressions, (*path, "messageExpression"), "string", guards)
        return guards

    def part(
        self, expressions: Expressions, path: FieldPath, kind: str, guards: Sequence[Guard]
    ) -> Typed | None:
        origin = Origin(self.rule.document, path)
        is_written = value_at(origin.document.value, path) is not None
        if not is_written or not (typed := expressions.check(origin)):
            return None
        if not may_be(typed.type, kind):
            message = f"the result must be a {kind}, not {describe_with_advice(typed.type)}"
            self.problems.append(Problem(origin, 0, message))
        elif others := tuple(each for each in typed.type if each.kind not in (kind, "dyn")):
            message = f"the result must be a {kind}, and can be {describe(others)}"
            self.problems.append(Problem(origin, 0, message, is_warning=True))
        risks = typed.risks
        for guard in guards:
            risks = self.checker.unguarded(risks, guard)
        for risk in risks:
            self.risks.setdefault(risk.place, risk)
        return typed

    def items(self, origin: Origin) -> tuple[CelType, CelType, Sequence[PathStep]]:
        """The types of `item` and `key`."""
        try:
            steps = parse_item_path(origin.source)
        except PathSyntaxError as error:
            self.problems.append(Problem(origin, error.offset, str(error)))
            return NEVER, NEVER, ()
        item, key = self.inputs, NEVER
        for step in steps:
            item, key, complaint = _step_into(item, step.key)
            if complaint:
                self.problems.append(Problem(origin, step.offset, complaint))
        return item, key, steps


def _step_into(container: CelType, key: str | int | None) -> tuple[CelType, CelType, str]:
    if isinstance(key, str):
        found = member(container, key)
        return found.type, STRING, found.complaint
    kinds = {"list": INT, "map": STRING} if key is None else {"list": INT}
    keys = union(kinds[kind] for kind in kinds if may_be(container, kind))
    complaint = "" if keys else f"cannot take members of a value of type {describe(container)}"
    return union(contents(container, kind) for kind in kinds), keys, complaint


def _presence(steps: Sequence[PathStep]) -> str:
    """An expression that is true wherever the path has an item."""
    fields = takewhile(lambda step: isinstance(step.key, str), steps)
    way = "".join(f"[?{json.dumps(step.key, ensure_ascii=False)}]" for step in fields)
    return f"self{way} != optional.none()"


def _misfits(given: CelType, wanted: CelType) -> Iterator[tuple[str, str]]:
    """The keys in a remediation's map literals that are no input, or that get the wrong type."""
    for shape in given:
        if shape.kind == "list":
            yield from _misfits(shape.parameters[0], contents(wanted, "list"))
        written = shape.record.fields if shape.record and shape.record.is_literal else {}
        for key, field in written.items():
            target = member(wanted, key)
            values = tuple(each for each in field.type if each.kind != "null")
            if target.complaint:
                yield key, target.complaint
            elif not comparable(values, target.type):
                yield key, f"'{key}' takes {describe(target.type)}, not {describe(values)}"
            else:
                yield from _misfits(values, target.type)
