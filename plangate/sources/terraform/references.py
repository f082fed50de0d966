"""Where the references of an expression lead, through variables, outputs and `each`."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .addresses import Part, parts_of, within
from .configuration import Expression, ModuleInstance

# Variables and outputs that are followed in a row. Beyond that, a reference counts as lost.
MAX_HOPS = 60
_KNOWN_ROOTS = ("count", "path", "terraform", "tofu")
_OWN_KEYS = ("count.index", "each.key", "each.value")


class Reach(NamedTuple):
    """What an expression's value may come from.

    targets: the address of a resource block, with one instance's key or None for all of them.
    is_lost: also from something that the plan does not record, such as a local.
    is_pooled: only from some of the targets, since a part of a variable was taken.
    may_be_unknown: not only from values that are known when the plan is made.
    """

    targets: frozenset[tuple[str, str | None]] = frozenset()
    is_lost: bool = False
    is_pooled: bool = False
    may_be_unknown: bool = False


KNOWN = Reach()
LOST = Reach(is_lost=True, may_be_unknown=True)
_NOT_YET = Reach(may_be_unknown=True)


class Site(NamedTuple):
    """Where an expression stands: in a resource or a module call, with that instance's key."""

    module: ModuleInstance
    key: str = ""
    for_each: Expression | None = None


class References:
    """`instances` has the address of each instance, by block address and key.

    `postponed` has the block addresses of the data sources that are read only at apply.
    """

    def __init__(self, instances: Mapping[str, Mapping[str, str]], postponed: set[str]) -> None:
        self._instances = instances
        self._postponed = postponed
        self._followed: dict[tuple[str, str, str], Reach] = {}

    def certain_targets(self, reach: Reach, is_single: bool, has_unknown: bool) -> list[str] | None:
        """The instances that a field refers to, or None if it may be only some of them.

        is_single: it holds one value, so it names at most one resource of a type.
        has_unknown: it is unknown, so it cannot be a constant that was pooled with the targets.
        """
        groups = [(block, self._chosen(block, key)) for block, key in reach.targets]
        types = {parts_of(block)[-2].name for block, chosen in groups if chosen}
        is_one_of_each = sum(len(chosen) for _, chosen in groups) == len(types)
        if types and reach.is_pooled and (reach.is_lost or not has_unknown):
            return None
        if (is_single or reach.is_pooled) and not is_one_of_each:
            return None
        return sorted(address for _, chosen in groups for address in chosen)

    def _chosen(self, block: str, key: str | None) -> Collection[str]:
        by_key = self._instances.get(block, {})
        if key is None:
            return by_key.values()
        return [by_key[key]] if key in by_key else []

    def reach(self, references: Sequence[str], site: Site, hops: int = 0) -> Reach:
        if hops > MAX_HOPS or not references:
            return LOST
        whole = list(_without_prefixes(references))
        reach = _union(self._follow(parts_of(each), site, hops + 1) for each in whole)
        if any(each in _OWN_KEYS for each in whole) and any(map(self._is_several, reach.targets)):
            return self._narrowed(reach, _value_of(site) if "each.value" in whole else site.key)
        # In `a[var.index].id`, the plan records `a` and `var.index`.
        is_indexed = len(whole) > 1 and any(map(self._is_several, reach.targets))
        return reach._replace(is_pooled=True) if is_indexed else reach

    def _is_several(self, target: tuple[str, str | None]) -> bool:
        return len(self._chosen(*target)) > 1

    def _narrowed(self, reach: Reach, key: str) -> Reach:
        """The plan records only `a` of `a[count.index]`, which is taken to mean the same key."""
        matching = {
            (block, key)
            for block, chosen in reach.targets
            if chosen is None and key in self._instances.get(block, ())
        }
        others = {each for each in reach.targets if (each[0], key) not in matching}
        return reach._replace(targets=frozenset(matching | others), is_pooled=bool(others))

    def _follow(self, parts: list[Part], site: Site, hops: int) -> Reach:
        module = site.module
        match parts:
            case [("each", _), ("value", _), *_]:
                return self._narrowed(self._of(site.for_each, Site(module), hops), site.key)
            case [(root, _), *_] if root in _KNOWN_ROOTS or root == "each":
                return KNOWN
            case [("var", _), (name, key), *rest]:
                return _part_of(self._once(module, "var", name, hops), bool(key or rest))
            case [("module", _), (name, key), (output, part), *rest]:
                child = module.child(name, key)
                reach = self._once(child, "output", output, hops) if child else LOST
                return _part_of(reach, bool(part or rest))
            case [("data", _), (kind, _), (name, _), *_]:
                is_postponed = within(module.address, f"data.{kind}.{name}") in self._postponed
                return _NOT_YET if is_postponed else KNOWN
            case [(kind, _), (name, key), *_] if (kind, name) in module.module.managed:
                target = within(module.address, f"{kind}.{name}"), key or None
                return Reach(frozenset([target]), may_be_unknown=True)
        return LOST

    def _once(self, module: ModuleInstance, kind: str, name: str, hops: int) -> Reach:
        """A variable or an output of `module`, followed once however many refer to it."""
        key = module.address, kind, name
        if key not in self._followed:
            self._followed[key] = LOST  # What a circle finds.
            follow = self._variable if kind == "var" else self._output
            self._followed[key] = follow(module, name, hops)
        return self._followed[key]

    def _variable(self, module: ModuleInstance, name: str, hops: int) -> Reach:
        call = module.call
        if call is None or module.parent is None or name not in call.expressions:
            return KNOWN
        site = Site(module.parent, module.key, call.for_each_expression)
        return self._of(call.expressions[name], site, hops)

    def _output(self, module: ModuleInstance, name: str, hops: int) -> Reach:
        output = module.module.outputs.get(name)
        return self._of(output.expression if output else None, Site(module), hops)

    def _of(self, expression: Expression | None, site: Site, hops: int) -> Reach:
        if expression is None:
            return LOST
        return KNOWN if expression.is_constant else self.reach(expression.references, site, hops)


def _without_prefixes(references: Sequence[str]) -> Iterator[str]:
    """The plan lists each reference, then its shorter forms: `a.b[0].id`, `a.b[0]`, `a.b`."""
    previous = ""
    for reference in references:
        if not previous.startswith((f"{reference}.", f"{reference}[")):
            yield reference
        previous = reference


def _value_of(site: Site) -> str:
    """`each.value` as a key. It differs from `each.key` in a map, which a plan may show."""
    entries = site.for_each.constant_value if site.for_each else None
    for name, value in entries.items() if isinstance(entries, dict) else ():
        if isinstance(value, str) and site.key == f"[{json.dumps(name, ensure_ascii=False)}]":
            return f"[{json.dumps(value, ensure_ascii=False)}]"
    return site.key


def _part_of(reach: Reach, is_part: bool) -> Reach:
    return reach._replace(is_pooled=True) if is_part else reach


def _union(reaches: Iterable[Reach]) -> Reach:
    targets, lost, pooled, unknown = zip(KNOWN, *reaches, strict=True)
    return Reach(frozenset().union(*targets), any(lost), any(pooled), any(unknown))
