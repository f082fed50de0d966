"""Everything that a config asks to check, loaded once, for the scanner and the policy pack."""

from functools import cached_property
from typing import TYPE_CHECKING

from plangate.gate.config import Config
from plangate.gate.selection import select_rules
from plangate.kubernetes import CRD_RULES
from plangate.model.errors import InputError
from plangate.rules.loading.builtin import builtin_rules
from plangate.rules.loading.loader import load_rules, refuse_duplicates

if TYPE_CHECKING:
    from plangate.kubernetes.admission import AdmissionPolicies
    from plangate.kubernetes.custom_resources import CustomResources


class Checks:
    """Raises `InputError` for a broken rule, whether or not it would have matched anything.

    rules: built-in and users' own, switched on or not.
    settings: by id, every rule, CRD check and admission policy, with the config applied.
    """

    def __init__(self, config: Config, cache_directory: str | None = None) -> None:
        self._crds = config.crds
        self._cache_directory = cache_directory
        own, objects = load_rules(config.rules)
        for rule in own:
            _ = rule.types, rule.compiled
        builtin = builtin_rules()
        if not config.builtin:
            # A team may keep its own copy of a built-in rule in place of the original.
            taken = {rule.id for rule in own}
            builtin = [rule for rule in builtin if rule.id not in taken]
        self.rules = [*builtin, *own]
        refuse_duplicates(self.rules)
        infos = [*(rule.info for rule in self.rules), *CRD_RULES]
        if config.crds:
            _ = self.custom_resources
        self.policies: AdmissionPolicies | None = None
        if objects:
            from plangate.kubernetes import admission

            self.policies = admission.AdmissionPolicies(objects, self.custom_resources)
            if not own and not self.policies.infos:
                raise InputError("holds no rule and no admission policy", ", ".join(config.rules))
            for name in {each.id for each in infos} & {each.id for each in self.policies.infos}:
                raise InputError(f"the admission policy '{name}' has the id of another rule")
            infos += self.policies.infos
        self.settings = select_rules(infos, config)

    @cached_property
    def custom_resources(self) -> "CustomResources":
        from plangate.kubernetes.custom_resources import CustomResources

        return CustomResources(self._crds, self._cache_directory)
