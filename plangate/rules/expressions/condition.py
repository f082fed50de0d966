"""A CEL condition on one resource, such as a waiver's `when`."""

from collections.abc import Mapping
from typing import Any

from plangate.model.errors import InputError
from plangate.model.resource import Resource
from plangate.rules.stack.resource_value import ResourceValue
from plangate_cel import CompileError, Program

from .environment import ENVIRONMENT


class ResourceCondition:
    """Reads `self`, `resource` and `data`. Raises an `InputError` with no place if it is broken."""

    def __init__(self, source: str, data: Mapping[str, Any]) -> None:
        self._data = data
        try:
            self._program = Program(source, ENVIRONMENT, ("self", "resource", "data"))
        except CompileError as error:
            raise InputError(str(error)) from None

    def __call__(self, resource: Resource) -> bool | None:
        """None if the result is unknown, an error or no bool."""
        value = ResourceValue(resource, masked=False)
        bindings = {"self": value["inputs"], "resource": value, "data": self._data}
        outcome = self._program.outcome(bindings)
        return outcome if isinstance(outcome, bool) else None
