"""`plangate.yaml`."""

import os
from collections.abc import Mapping
from datetime import date
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct, structs

from plangate.documents.document import Document
from plangate.documents.files import is_possible_path, read_file
from plangate.model.errors import InputError
from plangate.model.finding import Enforcement, Severity
from plangate.model.paths import FieldPath, value_at

CONFIG_NAME = "plangate.yaml"

Reaction: TypeAlias = Literal["warn", "fail"]
_Text: TypeAlias = Annotated[str, Meta(min_length=1)]


class Override(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Changes to one rule."""

    enforcement: Annotated[Enforcement | None, Meta(description="Whether the rule blocks.")] = None
    severity: Annotated[Severity | None, Meta(description="Replaces the rule's own.")] = None
    params: Annotated[dict[str, Any], Meta(description="New values for its parameters.")] = {}


class WaiverEntry(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Lets a rule's findings on some resources through."""

    rule: Annotated[_Text, Meta(description="A rule id; * is a wildcard.")]
    resource: Annotated[_Text, Meta(description="A whole resource id; * is the only wildcard.")]
    reason: Annotated[_Text, Meta(description="Why. Reports show it beside each finding.")]
    expires: Annotated[date | None, Meta(description="Its last day, in UTC.")] = None


class ConfigFile(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename="camel"):
    """The keys of plangate.yaml. Paths are relative to that file."""

    version: Annotated[Literal[1], Meta(description="The version of this format.")] = 1
    rules: Annotated[tuple[_Text, ...], Meta(description="Rule files and directories.")] = ()
    crds: Annotated[tuple[_Text, ...], Meta(description="CRD files, directories and URLs.")] = ()
    builtin: Annotated[bool, Meta(description="Whether the built-in rules run.")] = True
    strict: Annotated[bool, Meta(description="Make advisory rules mandatory.")] = False
    fail_on: Annotated[Severity, Meta(description="The lowest severity that blocks.")] = "low"
    on_unknown: Annotated[
        Reaction, Meta(description="Whether a verdict that depends on an unknown value blocks.")
    ] = "warn"
    on_unchecked: Annotated[
        Reaction, Meta(description="Whether resources that could not be checked block.")
    ] = "warn"
    baseline: Annotated[_Text | None, Meta(description="A file from --write-baseline.")] = None
    only: Annotated[
        tuple[_Text, ...],
        Meta(description="Run only these: id globs, pack:NAME, severity:LEVEL or control:ID."),
    ] = ()
    skip: Annotated[tuple[_Text, ...], Meta(description="Rules to leave out, as for only.")] = ()
    overrides: Annotated[dict[str, Override], Meta(description="Changes to rules, by id.")] = {}
    waivers: Annotated[tuple[WaiverEntry, ...], Meta(description="Accepted findings.")] = ()


class Config(ConfigFile, frozen=True, kw_only=True):
    """The settings of a run. `ConfigFile` is the on-disk definition, to generate a schema from.

    narrow: groups of selectors. A rule runs only if it meets one selector of every group.
    document: the file that the settings came from, for the lines in errors.
    """

    narrow: tuple[tuple[str, ...], ...] = ()
    document: Document | None = None

    @property
    def file(self) -> str:
        return self.document.file if self.document else ""

    def error(self, cause: str, path: FieldPath, culprit: str | None = None) -> InputError:
        """At `path` in the file, unless a flag has put `culprit` there in place of its value."""
        if self.document and culprit in (None, value_at(self.document.value, path)):
            return self.document.error(cause, path)
        return InputError(cause)


def find_config(named: str | None) -> Config:
    """The named file, else `plangate.yaml` in the working directory, else the defaults."""
    return config_in("") if named is None else load_config(named)


def config_in(directory: str) -> Config:
    """The `plangate.yaml` in `directory`, or the defaults if there is none."""
    path = os.path.join(directory, CONFIG_NAME)
    if os.path.lexists(path):
        return load_config(path)
    if os.path.exists(near_miss := os.path.join(directory, "plangate.yml")):
        raise InputError(f"would be overlooked; rename it to {CONFIG_NAME}", near_miss)
    return Config()


def load_config(path: str) -> Config:
    """With each path in the file made usable from the working directory."""
    from plangate.documents.typed import convert

    document = _read_settings(path)
    written = convert(document, ConfigFile)
    _check_waivers(written, document)

    def beside(name: str) -> str:
        if not is_possible_path(name):
            raise InputError(f"'{name}' cannot be the name of a file on this system", path)
        is_url = name.startswith(("http://", "https://"))
        return name if is_url else os.path.normpath(os.path.join(os.path.dirname(path), name))

    return structs.replace(
        Config(**structs.asdict(written), document=document),
        rules=tuple(map(beside, written.rules)),
        crds=tuple(map(beside, written.crds)),
        baseline=written.baseline and beside(written.baseline),
    )


def _check_waivers(written: ConfigFile, document: Document) -> None:
    for index, waiver in enumerate(written.waivers):
        if waiver.reason.isspace():
            place = ("waivers", index, "reason")
            raise document.error(f"waivers[{index}].reason: must not be empty", place)
        # A date that a template left blank must not mean for ever.
        if document.value["waivers"][index].get("expires", "") is None:
            cause = f"waivers[{index}].expires: must be a date such as 2027-03-31"
            raise document.error(cause, ("waivers", index, "expires"))


def _read_settings(path: str) -> Document:
    from plangate.documents.yaml_reader import read_own_yaml

    documents = [each for each in read_own_yaml(read_file(path), path) if each.value is not None]
    if len(documents) > 1:
        raise documents[1].error("a config is one YAML document, and this is a second")
    document = documents[0] if documents else Document({}, path)
    if isinstance(document.value, dict):
        # What is left of a key once all its entries are commented out.
        for key in ("rules", "crds", "only", "skip", "overrides", "waivers"):
            if document.value.get(key, ()) is None:
                del document.value[key]
    return document


def cache_directory(environment: Mapping[str, str]) -> str:
    """Where plangate may keep what it can work out again. It need not exist yet."""
    base = environment.get("XDG_CACHE_HOME") or os.path.expanduser(os.path.join("~", ".cache"))
    return environment.get("PLANGATE_CACHE_DIR") or os.path.join(base, "plangate")
