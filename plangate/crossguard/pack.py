"""plangate's checks as named CrossGuard policies, and the engine's config for them."""

from collections.abc import Collection, Mapping
from datetime import date
from typing import Any

from pulumi.runtime.proto import analyzer_pb2
from pulumi_policy import EnforcementLevel, Policy, PolicyConfigSchema, Severity

from plangate.checks import Checks
from plangate.gate.config import Config, Override
from plangate.gate.selection import override_rule
from plangate.model.errors import InputError, did_you_mean
from plangate.model.finding import Enforcement, RuleInfo
from plangate.model.inputs import render
from plangate.rules.running.ruleset import RuleSet
from plangate.sources.values import decode_inputs

from .diagnostics import inert
from .properties import plain

_LEVELS: dict[int, Enforcement] = {
    analyzer_pb2.ADVISORY: "advisory",
    analyzer_pb2.MANDATORY: "mandatory",
    analyzer_pb2.DISABLED: "disabled",
    analyzer_pb2.REMEDIATE: "remediate",
}
_JSON_TYPES = {
    bool: "boolean",
    int: "number",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


class Pack:
    """Raises `InputError` for a broken rule or config. `enabled` holds the checks that run."""

    def __init__(self, config: Config, today: date, cache_directory: str | None = None) -> None:
        self.checks = Checks(config, cache_directory)
        self._today = today
        self._apply(self.checks.settings)

    def policies(self) -> list[Policy]:
        """One for each check that `plangate.yaml` leaves on.

        The engine gives the level of `all` to every declared policy, and then it cannot be told
        from a level given by name. An undeclared policy is configured only when it is named.
        """
        infos = self.checks.settings.values()
        return [_policy(info) for info in infos if info.enforcement != "disabled"]

    def configure(self, entries: Mapping[str, Any], others: Collection[str]) -> None:
        """Apply `--policy-pack-config`. `others` are the names of hand-written policies."""
        settings = dict(self.checks.settings)
        for name, entry in sorted(entries.items()):
            if name in settings:
                params = decode_inputs(plain(entry.properties), "", from_pulumi=False).with_nulls
                level = _LEVELS[entry.enforcementLevel]
                settings[name] = override_rule(settings[name], enforcement=level, params=params)
            elif name == "all" and entry.properties:
                raise InputError("'all' takes a level only; give parameters under a rule's id")
            elif name != "all" and name not in others:
                hint = did_you_mean(name, [*settings, *others, "all"])
                raise InputError(f"the pack has no policy '{name}'{hint}")
        self._apply(settings)

    def _apply(self, settings: Mapping[str, RuleInfo]) -> None:
        self.rules = RuleSet(self.checks.rules, settings)
        self.checks.force({id: Override(enforcement=it.enforcement) for id, it in settings.items()})
        self.gate = self.checks.gate(self._today)
        self.enabled = self.gate.enabled


def _policy(info: RuleInfo) -> Policy:
    # The engine keeps this name for the level.
    names = [name for name in info.params if name != "enforcementLevel"]
    return Policy(
        name=info.id,
        description=inert(info.title or info.id),
        enforcement_level=EnforcementLevel(info.enforcement),
        config_schema=PolicyConfigSchema({name: _schema(info.params[name]) for name in names}),
        severity=Severity(info.severity),
        tags=list(info.controls),
        remediation_steps=info.fix or None,
        url=info.source if info.source.startswith("https://") else None,
    )


def _schema(default: Any) -> dict[str, str]:
    """With no `default` key: the engine would send that back, with every number as a double."""
    schema = {"description": f"The default is {render(default)}."}
    return schema | {"type": _JSON_TYPES[type(default)]} if type(default) in _JSON_TYPES else schema
