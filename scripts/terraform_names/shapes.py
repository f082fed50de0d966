"""Compare a Terraform block with the Pulumi object that is made from it, field by field."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, NamedTuple

from plangate.views.tables import camel_case

from .exceptions import FIELDS
from .pairing import letters, stem

Json = dict[str, Any]


class TerraformField(NamedTuple):
    """One attribute or nested block of a Terraform schema.

    is_computed: the provider may fill it in. None for a block: the schema does not say.
    inner: the schema of its fields, if it has any.
    """

    is_input: bool
    is_computed: bool | None
    is_list: bool
    inner: Json | None
    is_sensitive: bool = False


def terraform_fields(block: Json) -> dict[str, TerraformField]:
    fields = {name: _attribute(each) for name, each in block.get("attributes", {}).items()}
    for name, each in block.get("block_types", {}).items():
        is_computed = False if each.get("min_items") else None
        is_list = each["nesting_mode"] in ("list", "set")
        fields[name] = TerraformField(True, is_computed, is_list, each["block"])
    return fields


def _attribute(attribute: Json) -> TerraformField:
    is_input = bool(attribute.get("optional") or attribute.get("required"))
    is_list, inner = False, None
    match attribute:
        case {"nested_type": {"nesting_mode": mode} as inner}:
            is_list = mode in ("list", "set")
        case {"type": ["list" | "set", ["object", members, *_]] | ["object", members, *_]}:
            is_list = attribute["type"][0] != "object"
            inner = {"attributes": {k: {"type": v, "optional": True} for k, v in members.items()}}
        case {"type": ["list" | "set", _]}:
            is_list = True
    is_computed, is_sensitive = attribute.get("computed", False), attribute.get("sensitive", False)
    return TerraformField(is_input, is_computed, is_list, inner, is_sensitive)


def _empty_shape() -> Json:
    lists = ("single", "plurals", "computed", "outputs", "sensitive")
    return {"renamed": {}, "blocks": {}, **{key: [] for key in lists}}


class Shapes:
    """The distinct shapes of one provider, in the form of `plangate.views.tables.Shape`."""

    def __init__(self, pulumi_types: Mapping[str, Json]) -> None:
        self._pulumi_types = pulumi_types
        self.numbers: dict[str, int] = {}
        self.unpaired: set[str] = set()

    def _number(self, shape: Json) -> int:
        text = json.dumps({key: each for key, each in shape.items() if each})
        return self.numbers.setdefault(text, len(self.numbers))

    def _properties(self, pulumi: Json) -> Json | None:
        """Those of the object that a property holds, alone or in a list."""
        element = pulumi.get("items", pulumi)
        token = element.get("$ref", "").removeprefix("#/types/")
        properties: Json | None = self._pulumi_types.get(token, {}).get("properties")
        return properties

    def compare(self, block: Json, pulumi: Json, always_set: Collection[str] | None = None) -> int:
        """`always_set` names the outputs of a resource that are never null; a block has none."""
        shape = _empty_shape()
        fields = terraform_fields(block)
        inputs = [name for name, field in fields.items() if field.is_input]
        names = _pair_fields(inputs, pulumi)
        for name, field in fields.items():
            key, theirs = camel_case(name), names.get(name)
            if field.is_sensitive:
                shape["sensitive"].append(key)
            if not field.is_input or (name in ("id", "tags_all") and not theirs):
                shape["outputs"].append(key)
                continue
            if pulumi and not theirs and name != "timeouts":
                free = sorted(pulumi.keys() - names.values())
                self.unpaired.add(f"{name} (Pulumi has besides: {', '.join(free)})")
            declared = pulumi.get(theirs, {})
            is_list = declared.get("type") == "array" if declared else field.is_list
            for spelling in dict.fromkeys((key, _upjet_spelling(key))):
                if theirs and theirs != spelling:
                    shape["renamed"][spelling] = theirs
            if not is_list and (field.is_list or field.inner is not None):
                shape["single"].append(key)
            if field.inner is not None and "additionalProperties" not in declared:
                shape["blocks"][key] = self.compare(field.inner, self._properties(declared) or {})
            # Nothing tells which nested blocks are computed. Many single ones are, and few lists.
            is_likely = not is_list if always_set is None else theirs in always_set
            if field.is_computed or (field.is_computed is None and is_likely):
                shape["computed"].append(key)
            if field.is_list and not field.inner and name[-1] == "s" and name[:-1] not in fields:
                shape["plurals"].append(key)
        shape["has_name"] = always_set is not None and "name" in inputs
        return self._number(shape)

    def infer(self, pulumi: Json, always_set: Collection[str] | None = None) -> int:
        """From Pulumi's side alone. Terraform may write a list's name in the singular."""
        shape = _empty_shape()
        for name, declared in pulumi.items():
            is_list = declared.get("type") == "array"
            singulars = [each for each in _singulars(name) if is_list and each not in pulumi]
            if (properties := self._properties(declared)) is not None:
                shape["blocks"].update(dict.fromkeys([name, *singulars], self.infer(properties)))
                shape["single"] += [] if is_list else [name]
            elif singulars:
                # The first spelling names an absent field, and a list of values is mostly plural.
                shape["renamed"][name] = name
            shape["renamed"].update(dict.fromkeys(singulars, name))
            if (not is_list) if always_set is None else name in always_set:
                shape["computed"] += [name, *singulars]
        if always_set is not None:
            shape["outputs"] = sorted({"id", *always_set} - pulumi.keys())
        return self._number(shape)


def _pair_fields(names: Collection[str], pulumi: Collection[str]) -> dict[str, str]:
    """Equal names first: Pulumi makes a list's name plural only if the plural is free."""
    pairs: dict[str, str] = {}
    for form in (letters, stem):
        free = {form(each): each for each in pulumi if each not in pairs.values()}
        for name in names:
            if name not in pairs and form(name) in free:
                pairs[name] = free.pop(form(name))
    for name in names:
        for other in FIELDS.get(name, ()):
            if name not in pairs and other in pulumi and other not in pairs.values():
                pairs[name] = other
    return pairs


def _upjet_spelling(key: str) -> str:
    """Upjet writes `hugepage_size_1g` as `hugepageSize1G`."""
    return re.sub(r"(?<=[a-z]\d)[a-z]$", lambda unit: unit[0].upper(), key)


def _singulars(plural: str) -> Iterator[str]:
    for ending, singular in ((r"ies$", "y"), (r"(?<=[sxh])es$", ""), (r"s$", "")):
        if re.search(ending, plural):
            yield re.sub(ending, singular, plural)
