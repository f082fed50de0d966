"""A rule's expressions, compiled, with every name in them checked."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from plangate.documents.document import Document
from plangate.model.errors import InputError, did_you_mean
from plangate.model.paths import FieldPath, format_path, value_at
from plangate.rules.format.definition import DEFAULT_OPERATIONS, Validation
from plangate.rules.format.item_paths import (
    Items,
    PathStep,
    PathSyntaxError,
    item_finder,
    parse_item_path,
)
from plangate.rules.functions.secrets import SECRET_TEST
from plangate_cel import CompileError, Program
from plangate_cel.tree import Call, Literal, Logic, Select, dotted_name, walk

from .environment import ENVIRONMENT, ITEM_NAMES, NAMES
from .needs import needs_of, reads_in

if TYPE_CHECKING:
    from plangate.rules.loading.rule import Rule


class Expression(Struct, frozen=True):
    """`names` are those in scope that it reads, itself or through variables."""

    program: Program
    names: frozenset[str]
    reads_item: bool


class CompiledValidation(Struct, frozen=True):
    """`check` identifies it in fingerprints. Where `exempt` is true, so is `test` for any item."""

    check: str
    test: Expression
    items: tuple[PathStep, ...] | None
    message: str
    message_expression: Expression | None
    exempt: Program | None = None
    #: The top-level input without which there are no items.
    root: str | int | None = None
    find_items: Callable[[Any], Items] | None = None


@lru_cache(maxsize=1024)
def compile_source(source: str) -> Program:
    """Cached, since the rules of a pack share its variables."""
    return Program(source, ENVIRONMENT, (*NAMES, *ITEM_NAMES))


def source_of(expression: str | bool) -> str:
    return str(expression).lower() if isinstance(expression, bool) else expression


def fault(document: Document, path: FieldPath, offset: int, message: str) -> InputError:
    """An error at one character of the expression or path that stands at `path`."""
    excerpt = CompileError(message, source_of(value_at(document.value, path)), offset).excerpt()
    line, column = document.place_in_text(path, offset)
    return InputError(f"{format_path(path)}: {message}\n{excerpt}", document.file, line, column)


class CompiledRule:
    def __init__(self, rule: "Rule") -> None:
        self._rule = rule
        self._declared = {name: (document, path) for name, document, path in _declarations(rule)}
        self._expressions: list[Expression] = []
        #: The rule's own variables, and those of the pack's that it reads.
        self.variables: dict[str, Expression] = {}
        definition = rule.definition
        for variable in definition.variables:
            self._variable(variable.name)
        self.when = self._optional(("match", "when"))
        self.remediation = self._optional(("remediation",))
        self.validations = [self._validation(*each) for each in enumerate(definition.validations)]
        if definition.enforcement == "remediate" and self.remediation is None:
            raise rule.document.error("'remediate' needs a 'remediation'", ("enforcement",))
        self.names = frozenset().union(*(each.names for each in self._expressions))
        trees = [each.program.tree for each in self._expressions]
        self.needs = needs_of(
            frozenset(read for tree in trees for read, _ in reads_in(tree)),
            rule.params,
            selects_operations=set(definition.match.operations) != set(DEFAULT_OPERATIONS),
        )

    @cached_property
    def spelled(self) -> frozenset[object]:
        """The keys that the rule itself names, which are no secret wherever they stand."""
        nodes = [node for each in self._expressions for node in walk(each.program.tree)]
        fields = [node.field for node in nodes if isinstance(node, Select)]
        literals = [node.value for node in nodes if isinstance(node, Literal)]
        steps = [step.key for each in self.validations for step in each.items or ()]
        return frozenset([*fields, *literals, *steps])

    @cached_property
    def asks_for_secrets(self) -> bool:
        """Then what it finds is a value that should have been secret."""
        nodes = (node for each in self._expressions for node in walk(each.program.tree))
        return any(isinstance(node, Call) and node.name == SECRET_TEST for node in nodes)

    def _validation(self, index: int, validation: Validation) -> CompiledValidation:
        path, items = ("validations", index), None
        if validation.for_each:
            try:
                items = parse_item_path(validation.for_each)
            except PathSyntaxError as error:
                place = (*path, "forEach")
                raise fault(self._rule.document, place, error.offset, str(error)) from None
        test = self._whole((*path, "expression"), has_item=items is not None)
        return CompiledValidation(
            check=validation.name or "".join(test.program.source.split()),
            test=test,
            items=items,
            message=validation.message.strip() or self._rule.info.title,
            message_expression=self._optional((*path, "messageExpression"), items is not None),
            exempt=self._exemption(test.program) if items else None,
            root=items[0].key if items else None,
            find_items=item_finder(items) if items else None,
        )

    def _exemption(self, program: Program) -> Program | None:
        """The `a` of `a || b`, if it reads no item. One evaluation of it can spare them all."""
        tree, source = program.tree, program.source
        if not isinstance(tree, Logic) or not tree.decisive:
            return None
        try:
            first = compile_source(source[: source.rindex("||", 0, tree.operands[1].start)])
        except CompileError:
            return None  # the `||` stands in brackets
        for root, *fields in first.references:
            if root in ITEM_NAMES or (root == "variables" and self.variables[fields[0]].reads_item):
                return None
        return first

    def _optional(self, path: FieldPath, has_item: bool = False) -> Expression | None:
        is_written = value_at(self._rule.document.value, path) is not None
        return self._whole(path, has_item) if is_written else None

    def _whole(self, path: FieldPath, has_item: bool) -> Expression:
        expression = self._expression(self._rule.document, path, self._declared)
        if expression.reads_item and not has_item:
            message = "`item` and `key` exist only in a validation with forEach"
            raise fault(self._rule.document, path, 0, message)
        return expression

    def _variable(self, name: str) -> Expression:
        if name not in self.variables:
            names = list(self._declared)
            earlier = names[: names.index(name)]
            self.variables[name] = self._expression(*self._declared[name], earlier)
        return self.variables[name]

    def _expression(
        self, document: Document, path: FieldPath, variables: Collection[str]
    ) -> Expression:
        try:
            program = compile_source(source_of(value_at(document.value, path)))
        except CompileError as error:
            raise fault(document, path, error.offset, error.message) from None
        names = {reference[0] for reference in program.references}
        for root, *fields in sorted(program.references):
            declared = variables if root == "variables" else self._rule.params
            if root == "variables" and not fields:
                raise fault(document, path, 0, "read a variable as variables.<name>")
            if root in ("variables", "params") and fields and fields[0] not in declared:
                raise _undeclared(document, path, program, [root, fields[0]], declared)
            if root == "variables":
                names |= self._variable(fields[0]).names
        reads_item = not names.isdisjoint(ITEM_NAMES)
        self._expressions.append(Expression(program, frozenset(names), reads_item))
        return self._expressions[-1]


def _declarations(rule: "Rule") -> Iterator[tuple[str, Document, FieldPath]]:
    """The pack's variables and then the rule's. Each may read those before it."""
    seen = set()
    owners = (rule.pack.document, rule.pack.definition), (rule.document, rule.definition)
    for document, definition in owners:
        for index, variable in enumerate(definition.variables):
            assert document is not None
            if variable.name in seen:
                cause = f"the variable '{variable.name}' is already declared"
                raise document.error(cause, ("variables", index))
            seen.add(variable.name)
            yield variable.name, document, ("variables", index, "expression")


def _undeclared(
    document: Document, path: FieldPath, program: Program, name: list[str], known: Collection[str]
) -> InputError:
    offset = next((each.start for each in walk(program.tree) if dotted_name(each) == name), 0)
    noun = "parameter" if name[0] == "params" else "variable"
    message = f"undeclared {noun} '{name[1]}'{did_you_mean(name[1], known)}"
    return fault(document, path, offset, message)
