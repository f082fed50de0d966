"""The kinds of step that Pulumi's engine takes, and the one operation that they amount to."""

from collections.abc import Collection
from typing import Literal, TypeAlias

from plangate.model.resource import Operation, Unchecked

OperationOrRead: TypeAlias = Operation | Literal["read"]

IMPORTS = ("import", "import-replacement")

# Where a URN has several steps, the one listed first here holds its final inputs.
_OPERATIONS: dict[str, OperationOrRead] = {
    "read-replacement": "read",
    "read": "read",
    "create-replacement": "replace",
    "replace": "replace",
    "create": "create",
    "update": "update",
    "same": "same",
    "import-replacement": "replace",
    "import": "create",
    "delete": "delete",
    "refresh": "same",
    "diff": "same",
}
# These remove an old copy or a read, or set up a plugin, and say nothing of the stack's resources.
_SILENT = frozenset({
    "delete-replaced", "discard", "discard-replaced", "remove-pending-replace",
    "extend-parameterize",
})  # fmt: skip


def is_new(step: str) -> bool:
    """Whether a later Pulumi has added this kind of step."""
    return step not in _OPERATIONS and step not in _SILENT


def leading_step(steps: Collection[str]) -> str | None:
    """Which of one URN's steps holds its final inputs."""
    known = next((each for each in _OPERATIONS if each in steps), None)
    new = next(filter(is_new, steps), None)
    return new if new and known in (None, "refresh", "diff") else known


def operation_of(leading: str, steps: Collection[str]) -> OperationOrRead:
    """An import is followed by the step that brings the resource in line with the program."""
    if "import-replacement" in steps:
        return "replace"
    if "import" in steps and leading == "same":
        return "create"
    return _OPERATIONS.get(leading, "update")


def new_steps(steps: Collection[str], file: str) -> list[Unchecked]:
    """The gap for those of `steps` that are new. Rules on operations cannot judge them."""
    new = list(filter(is_new, steps))
    if not new:
        return []
    message = (
        f"{file} has steps that are new to this plangate ({', '.join(sorted(set(new)))}), which"
        " were checked as updates; upgrade plangate"
    )
    return [Unchecked("unknown-step", len(new), message)]
