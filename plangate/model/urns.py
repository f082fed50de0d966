"""The parts of `urn:pulumi:<stack>::<project>::<types>::<name>`."""


def name_in(urn: str) -> str:
    return urn.split("::", 3)[-1]


def type_in(urn: str) -> str:
    """The last of the types that a URN chains with `$`."""
    parts = urn.split("::", 3)
    return parts[2].rpartition("$")[2] if len(parts) == 4 else ""


def stack_in(urn: str) -> str:
    """As `project/stack`."""
    parts = urn.removeprefix("urn:pulumi:").split("::")
    return f"{parts[1]}/{parts[0]}" if len(parts) > 2 else ""
