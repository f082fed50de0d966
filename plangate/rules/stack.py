"""`stack`: indexed look-ups of other resources."""

from functools import cached_property

from plangate.model.resource import Stack
from plangate_cel.values import Opaque


class StackView(Opaque):
    """One for each stack, shared by all rules. With `masked`, no secret can be read through it."""

    kind = "stack"

    def __init__(self, stack: Stack, masked: bool = False) -> None:
        self.stack = stack
        self.masked = masked

    @cached_property
    def without_secrets(self) -> "StackView":
        return StackView(self.stack, masked=True)
