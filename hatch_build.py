"""The build step that indexes the built-in rules and ships them inside the package."""

import os
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuiltinRulesHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [self.root, os.path.join(self.root, "cel")]
        from plangate.rules.loading.builtin import write_indexes

        rules = os.path.join(self.root, "rules")
        write_indexes(rules)
        # An editable install reads them from the checkout.
        if version != "editable":
            build_data["force_include"][rules] = "plangate/builtin"
            frameworks = os.path.join(self.root, "frameworks")
            build_data["force_include"][frameworks] = "plangate/builtin_frameworks"
