"""The only exceptions that leave the engine."""

from collections.abc import Iterable

_EXCERPT_REACH = 60


class CelError(Exception):
    """Base of every error that an expression can cause."""


class CompileError(CelError):
    """An expression that cannot run. Prints the place, the source line and a caret."""

    def __init__(self, message: str, source: str = "", offset: int = 0) -> None:
        super().__init__(message, source, offset)
        self.message = message
        self.source = source
        self.offset = offset
        self.line = source.count("\n", 0, offset) + 1
        self.column = offset - source.rfind("\n", 0, offset)

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.message}\n{self.excerpt()}"

    def excerpt(self) -> str:
        """The offending line, cut to fit a terminal, above a caret."""
        text = self.source.split("\n")[self.line - 1].replace("\t", " ").rstrip("\r")
        start = max(0, self.column - 1 - _EXCERPT_REACH)
        shown = text[start : self.column + _EXCERPT_REACH]
        return f"  | {shown}\n  | {' ' * (self.column - 1 - start)}^"


class EvalError(CelError):
    """An expression that has no value on these bindings."""


class CostLimitError(EvalError):
    """An evaluation that was stopped for doing too much work."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A clause to append to a complaint about `word`, or nothing when no choice is near."""
    import difflib

    folded = {choice.lower().replace("_", ""): choice for choice in choices}
    nearest = difflib.get_close_matches(word.lower().replace("_", ""), folded, n=1)
    return f"; did you mean '{folded[nearest[0]]}'?" if nearest else ""
