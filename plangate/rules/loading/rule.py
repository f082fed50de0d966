"""A rule as it was read, with the pack that it lies in."""

import os
import re
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from plangate.documents.document import Document
from plangate.documents.typed import convert
from plangate.model.errors import did_you_mean
from plangate.model.finding import RuleInfo
from plangate.model.paths import FieldPath
from plangate.rules.format.definition import PackDefinition, RuleDefinition

if TYPE_CHECKING:
    from plangate.rules.expressions.compiled import CompiledRule

_ID_PUNCTUATION = str.maketrans("", "", "-_./")
_RESERVED_IDS = ("all", "crd-validation", "crd-schema")


class RulePack(NamedTuple):
    """What the rules of one directory share. `document` is None without a `_pack.yaml`."""

    name: str
    definition: PackDefinition = PackDefinition()
    document: Document | None = None

    @classmethod
    def of(cls, directory: str, document: Document | None) -> "RulePack":
        name = os.path.basename(os.path.abspath(directory))
        return cls(name, convert(document, PackDefinition), document) if document else cls(name)

    def tokens(self, name: str) -> tuple[str, ...]:
        """The type tokens that an alias stands for. A token stands for itself."""
        return self.definition.types.get(name, (name,))

    def refuse_unknown_alias(self, name: str, document: Document, path: FieldPath) -> None:
        aliases = self.definition.types
        if aliases and name not in aliases and ":" not in name and "*" not in name:
            cause = f"the pack has no type alias '{name}'{did_you_mean(name, aliases)}"
            raise document.error(cause, path)


class Rule:
    """Well-formed, but its expressions are compiled only when `compiled` is first read."""

    def __init__(self, document: Document, pack: RulePack, builtin: bool = False) -> None:
        self.document = document
        self.pack = pack
        self.builtin = builtin
        self.definition = convert(document, RuleDefinition)
        self.id = self.definition.id
        if not self.id.translate(_ID_PUNCTUATION).isalnum():
            raise document.error("an id holds only letters, digits, '-', '_', '.' and '/'", ("id",))
        if self.id in _RESERVED_IDS:
            raise document.error(f"the id '{self.id}' is reserved", ("id",))

    @cached_property
    def types(self) -> tuple[str, ...]:
        """Tokens and globs, with aliases replaced."""
        for index, name in enumerate(self.definition.match.types):
            self.pack.refuse_unknown_alias(name, self.document, ("match", "types", index))
        named = (token for name in self.definition.match.types for token in self.pack.tokens(name))
        return tuple(dict.fromkeys(named))

    @cached_property
    def params(self) -> dict[str, Any]:
        """Its own defaults, and those of the pack's that it reads."""
        shared = self.pack.definition.params
        if not shared:
            return self.definition.params
        read = self._words()
        return {name: shared[name] for name in shared if name in read} | self.definition.params

    def _words(self) -> set[str]:
        """What follows `params.` and `variables.`; found in the text, to spare the parser."""
        rule = self.definition
        texts: list[object] = [rule.match.when, rule.remediation]
        texts += [(each.expression, each.message_expression) for each in rule.validations]
        texts += [each.expression for each in rule.variables]
        pattern = re.compile(r"(?:params|variables)\s*\.\??\s*(\w+)")
        words = set(pattern.findall(str(texts)))
        for variable in reversed(self.pack.definition.variables):
            if variable.name in words:
                words.update(pattern.findall(str(variable.expression)))
        return words

    @cached_property
    def info(self) -> RuleInfo:
        rule = self.definition
        return RuleInfo(
            id=rule.id,
            title=rule.title or rule.id,
            description=rule.description.strip(),
            fix=rule.fix.strip(),
            severity=rule.severity,
            enforcement=rule.enforcement,
            params=self.params,
            pack=self.pack.name,
            controls=rule.controls,
            source=rule.source,
            builtin=self.builtin,
        )

    @cached_property
    def compiled(self) -> "CompiledRule":
        """Raises `InputError` at the first fault."""
        from plangate.rules.expressions.compiled import CompiledRule

        return CompiledRule(self)
