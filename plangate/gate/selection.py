"""Which rules run, and with what enforcement, severity and parameters."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from plangate.model.errors import InputError, did_you_mean
from plangate.model.finding import SEVERITIES, Enforcement, RuleInfo
from plangate.model.globs import glob_matches

from .config import Config

_CRD_CHECKS = ("crd-validation", "crd-schema")


def select_rules(infos: Sequence[RuleInfo], config: Config) -> dict[str, RuleInfo]:
    """Every rule by id, with the config's overrides, and disabled unless it is to run."""
    # A user's rule may take the id of a built-in one that is dropped.
    rules = {info.id: info for info in sorted(infos, key=lambda info: not info.builtin)}
    rules = _with_overrides(dict(sorted(rules.items())), config)
    _check_names(rules.values(), config)
    selected = {
        rule_id: replace(rule, enforcement=_enforcement(rule, config))
        for rule_id, rule in rules.items()
    }
    if all(rule.enforcement == "disabled" for rule in selected.values()):
        raise InputError(_why_nothing_runs(rules.values(), config))
    return selected


def override_rule(
    info: RuleInfo,
    *,
    enforcement: Enforcement | None = None,
    params: Mapping[str, Any] | None = None,
) -> RuleInfo:
    """Refuses a parameter that the rule lacks, or whose type is not that of its default."""
    changed = {name: _parameter(info, name, value) for name, value in (params or {}).items()}
    return replace(
        info, enforcement=enforcement or info.enforcement, params={**info.params, **changed}
    )


def _with_overrides(rules: dict[str, RuleInfo], config: Config) -> dict[str, RuleInfo]:
    for rule_id, override in config.overrides.items():
        if rule_id not in rules:
            cause = f"overrides: no rule has the id '{rule_id}'{did_you_mean(rule_id, rules)}"
            raise config.error(cause, ("overrides", rule_id))
        rule = override_rule(rules[rule_id], enforcement=override.enforcement)
        for name, value in override.params.items():
            try:
                rule = override_rule(rule, params={name: value})
            except InputError as error:
                raise config.error(error.cause, ("overrides", rule_id, "params", name)) from None
        rules[rule_id] = replace(rule, severity=override.severity or rule.severity)
    return rules


def _parameter(rule: RuleInfo, name: str, value: Any) -> Any:
    if name not in rule.params:
        hint = did_you_mean(name, rule.params) or f"; it has {', '.join(rule.params) or 'none'}"
        raise InputError(f"the rule {rule.id} has no parameter '{name}'{hint}")
    default = rule.params[name]
    subject = f"the parameter '{name}' of {rule.id}"
    if default is not None and _kind(value) != _kind(default):
        raise InputError(f"{subject} must be {_kind(default)}, not {_kind(value)}")
    if isinstance(default, list | tuple) and (kinds := sorted(set(map(_kind, default)))):
        for kind in map(_kind, value):
            if kind not in kinds:
                raise InputError(f"each item in {subject} must be {' or '.join(kinds)}, not {kind}")
    return value


def _kind(value: Any) -> str:
    match value:
        case bool():
            return "true or false"
        case int() | float():
            return "a number"
        case str():
            return "text"
        case list() | tuple():
            return "a list"
    return "nothing" if value is None else "a mapping"


def _enforcement(rule: RuleInfo, config: Config) -> Enforcement:
    groups = [group for group in (config.only, *config.narrow) if group]
    wanted = all(any(_selects(selector, rule) for selector in group) for group in groups)
    if not wanted or _is_dropped(rule, config) or any(_selects(it, rule) for it in config.skip):
        return "disabled"
    if rule.enforcement == "disabled":
        return "mandatory" if rule.id in config.only else "disabled"
    return "mandatory" if config.strict and rule.enforcement == "advisory" else rule.enforcement


def _is_dropped(rule: RuleInfo, config: Config) -> bool:
    return rule.builtin and not config.builtin and rule.id not in _CRD_CHECKS


def _selects(selector: str, rule: RuleInfo) -> bool:
    kind, _, name = selector.partition(":")
    match kind:
        case "pack":
            return bool(rule.pack) and glob_matches(name, rule.pack)
        case "severity":
            return name == rule.severity
        case "control":
            return any(glob_matches(name.lower(), each.lower()) for each in rule.controls)
    return glob_matches(selector, rule.id)


def _check_names(rules: Collection[RuleInfo], config: Config) -> None:
    for key, selectors in (("only", config.only), ("skip", config.skip)):
        for index, selector in enumerate(selectors):
            if problem := _problem(selector, rules, config, to_run=key == "only"):
                raise config.error(f"{key}: {problem}", (key, index), selector)
    for selector in (selector for group in config.narrow for selector in group):
        if problem := _problem(selector, rules, config, to_run=True):
            raise InputError(problem)
    ids = [rule.id for rule in rules]
    for index, waiver in enumerate(config.waivers):
        if not any(glob_matches(waiver.rule, rule_id) for rule_id in ids):
            cause = f"waivers: no rule matches '{waiver.rule}'{_nearest(waiver.rule, ids)}"
            raise config.error(cause, ("waivers", index, "rule"))


def _problem(selector: str, rules: Collection[RuleInfo], config: Config, to_run: bool) -> str:
    levels = [f"severity:{level}" for level in SEVERITIES]
    if selector in levels:
        return ""
    named = [rule for rule in rules if _selects(selector, rule)]
    if not named:
        packs = [f"pack:{rule.pack}" for rule in rules if rule.pack]
        controls = [f"control:{each}" for rule in rules for each in rule.controls]
        names = [*(rule.id for rule in rules), *levels, *packs, *controls]
        return f"no rule matches '{selector}'{_nearest(selector, names)}"
    if to_run and all(_is_dropped(rule, config) for rule in named):
        return f"'{selector}' matches only built-in rules, and those are switched off"
    return ""


def _nearest(pattern: str, names: Sequence[str]) -> str:
    """A glob, or the start of an id, is too short to be near a whole id: compare it with starts."""
    if "*" not in pattern and (hint := did_you_mean(pattern, names)):
        return hint
    import difflib

    stem = pattern.strip("*")
    parts: dict[str, str] = {}
    for name in names:
        parts.setdefault(name[-len(stem) :] if pattern[:1] == "*" else name[: len(stem)], name)
    nearest = difflib.get_close_matches(stem, parts, n=1)
    return f"; did you mean '{parts[nearest[0]]}'?" if nearest else "; `plangate rules` lists them"


def _why_nothing_runs(rules: Collection[RuleInfo], config: Config) -> str:
    asked = [*config.only, *(selector for group in config.narrow for selector in group)]
    parts = [
        f"{key} {', '.join(them)}" for key, them in (("only", asked), ("skip", config.skip)) if them
    ]
    cause = f"no rule is left to run ({'; '.join(parts) or 'all are disabled'})"
    for rule in rules:
        if rule.enforcement == "disabled" and any(_selects(each, rule) for each in asked):
            return f"{cause}; a disabled rule needs its exact id, as in --only {rule.id}"
    return cause
