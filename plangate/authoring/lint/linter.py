"""Every check of a set of rule files."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from plangate.documents.document import Document
from plangate.model.errors import InputError
from plangate.model.paths import FieldPath
from plangate.rules.format.faults import fault
from plangate.rules.format.pack import RulePack
from plangate.rules.loading.loader import duplicates
from plangate.rules.loading.rule import Rule
from plangate_cel.checker import Problem
from plangate_cel.checker.types import DYN, CelType, union

from ..examples import build_example
from ..testing import settings_for_test
from .catalog import Catalog
from .expressions import Origin
from .faults import Fault
from .names import Names
from .reading import Reading
from .rule_types import check_pack, check_rule


class Linted(NamedTuple):
    """`unchecked` are the tokens and globs with no schema. `policies` are admission policies."""

    rules: Sequence[Rule]
    policies: Sequence[str]
    faults: Sequence[Fault]
    unchecked: Sequence[str]


def lint(paths: Sequence[str], catalog: Catalog) -> Linted:
    """Raises `InputError` for a path that cannot be read or that holds no rule."""
    reading, names = Reading(paths), Names(catalog)
    faults = [*reading.faults, *_duplicates(reading.rules)]
    packs: dict[int, list[Rule]] = {}
    for rule in reading.rules:
        packs.setdefault(id(rule.pack), []).append(rule)
    for rules in packs.values():
        faults += _PackLinter(rules, catalog, names).faults()
    policies: list[str] = []
    if reading.objects:
        from plangate.kubernetes.admission import AdmissionPolicies

        def load() -> None:
            loaded = AdmissionPolicies(reading.objects, catalog.custom_resources)
            policies.extend(each.id for each in loaded.infos)

        faults += _refusal(load)
    patterns = {*names.looked_up, *(each for rule in reading.rules for each in _patterns(rule))}
    unchecked = [each for each in patterns if not (catalog.inputs(each) or catalog.objection(each))]
    return Linted(reading.rules, policies, sorted(set(faults)), sorted(unchecked))


def _duplicates(rules: Iterable[Rule]) -> Iterator[Fault]:
    for rule, owner in duplicates(rules):
        message = f"duplicate id: '{rule.id}' is already used by {owner}; rename one"
        yield Fault.at(rule.document, ("id",), message)


def _refusal(attempt: Callable[[], object]) -> list[Fault]:
    try:
        attempt()
    except InputError as error:
        return [Fault.of(error)]
    return []


def _patterns(rule: Rule) -> list[str]:
    return [each for name in rule.definition.match.types for each in rule.pack.tokens(name)]


class _PackLinter:
    """For the rules of one directory."""

    def __init__(self, rules: Sequence[Rule], catalog: Catalog, names: Names) -> None:
        self.rules = rules
        self.pack: RulePack = rules[0].pack
        self.catalog = catalog
        self.names = names
        aliased = [token for tokens in self.pack.definition.types.values() for token in tokens]
        self.patterns = [*aliased, *(each for rule in rules for each in _patterns(rule))]

    def faults(self) -> Iterator[Fault]:
        if document := self.pack.document:
            for alias, tokens in self.pack.definition.types.items():
                for index, token in enumerate(tokens):
                    yield from self.token_faults(document, ("types", alias, index), token)
            yield from _located(check_pack(self.pack, self.inputs(self.patterns), self.names))
        for rule in self.rules:
            yield from self.rule_faults(rule)

    def inputs(self, patterns: Iterable[str]) -> CelType:
        """A token that is reported as wrong does not keep the others from being checked."""
        usable = [each for each in patterns if not self.catalog.objection(each)]
        return self.catalog.inputs_of_any(usable) or DYN

    def token_faults(self, document: Document, path: FieldPath, token: str) -> Iterator[Fault]:
        if objection := self.catalog.objection(token):
            yield Fault.at(document, path, objection)
        elif ":" not in token and "*" not in token:
            message = f"'{token}' is no type token; one looks like aws:s3/bucket:Bucket"
            yield Fault.at(document, path, message)._replace(is_warning=True)

    def rule_faults(self, rule: Rule) -> list[Fault]:
        faults = _refusal(lambda: rule.types)
        for index, name in enumerate(rule.definition.match.types) if not faults else ():
            if name not in self.pack.definition.types:
                faults += self.token_faults(rule.document, ("match", "types", index), name)
        for index in range(len(rule.definition.tests)):
            faults += _refusal(lambda: _try_test(rule, index))  # noqa: B023
        faults += _located(self.problems(rule))
        # The compiler stops at its first fault, which has mostly been found above.
        lines = {(each.file, each.line) for each in faults if not each.is_warning}
        rest = _refusal(lambda: rule.compiled)
        return faults + [each for each in rest if (each.file, each.line) not in lines]

    def problems(self, rule: Rule) -> list[Problem]:
        patterns = _patterns(rule)
        inputs, known = self.inputs(patterns), union(map(self.catalog.inputs, patterns))
        problems = check_rule(rule, inputs, self.names)
        if known and inputs == DYN:
            problems += _doubts(check_rule(rule, known, self.names), problems)
        if not self.pack.definition.variables:
            return problems
        # A shared variable may read fields that only the pack's other types have.
        widest = union([inputs, *map(self.catalog.inputs, self.patterns)])
        shared = filter(self.is_shared_error, check_rule(rule, widest, self.names))
        return [*(each for each in problems if not self.is_shared_error(each)), *shared]

    def is_shared_error(self, problem: Problem) -> bool:
        assert isinstance(problem.origin, Origin)
        return problem.origin.document is self.pack.document and not problem.is_warning


def _try_test(rule: Rule, index: int) -> None:
    build_example(rule, index)
    settings_for_test(rule, index)


def _doubts(problems: Iterable[Problem], certain: Sequence[Problem]) -> Iterator[Problem]:
    """Near misses in the types that have a schema, for a rule that also matches others."""
    for problem in problems:
        if problem not in certain and (problem.is_warning or "did you mean" in problem.message):
            yield problem._replace(is_warning=True)


def _located(problems: Iterable[Problem]) -> Iterator[Fault]:
    for origin, offset, message, is_warning in problems:
        assert isinstance(origin, Origin)
        yield Fault.of(fault(*origin, offset, message))._replace(is_warning=is_warning)
