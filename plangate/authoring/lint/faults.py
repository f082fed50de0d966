"""One thing that lint has to say, and where."""

from typing import NamedTuple

from plangate.documents.document import Document
from plangate.documents.files import read_file
from plangate.model.errors import InputError
from plangate.model.paths import FieldPath


class Fault(NamedTuple):
    """An error or a warning at a place in a file. Further lines of `message` are an excerpt."""

    file: str
    line: int
    column: int
    message: str
    is_warning: bool = False

    @classmethod
    def at(cls, document: Document, path: FieldPath, message: str) -> "Fault":
        _, line, column = document.position(path)
        return cls(document.file, line, column, message)

    @classmethod
    def of(cls, error: InputError, word: str = "") -> "Fault":
        """An error with no column gets that of `word` in its line, or of the line's text."""
        line = error.line or 1
        return cls(error.file, line, error.column or _column(error.file, line, word), error.cause)


def _column(file: str, line: int, word: str) -> int:
    text = b"".join(read_file(file).split(b"\n")[line - 1 : line]).decode(errors="replace")
    return max(text.find(word or text.lstrip(" -")), 0) + 1
