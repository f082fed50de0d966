"""The error for anything that a user gave and that cannot be used."""

from plangate_cel.errors import did_you_mean

__all__ = ["InputError", "did_you_mean"]


class InputError(Exception):
    """Unusable input, rules, config or usage. Prints as `file:line:column: cause`."""

    def __init__(
        self, cause: str, file: str = "", line: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(cause, file, line, column)
        self.cause = cause
        self.file = file
        self.line = line
        self.column = column

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.cause}" if place else self.cause
