"""The texts in a rule file that are parsed further, and errors that point into them."""

from plangate.documents.document import Document
from plangate.model.errors import InputError
from plangate.model.paths import FieldPath, format_path, value_at
from plangate_cel import CompileError


def source_of(expression: str | bool) -> str:
    return str(expression).lower() if isinstance(expression, bool) else expression


def fault(document: Document, path: FieldPath, offset: int, message: str) -> InputError:
    """An error at one character of the expression or path that stands at `path`."""
    excerpt = CompileError(message, source_of(value_at(document.value, path)), offset).excerpt()
    line, column = document.place_in_text(path, offset)
    return InputError(f"{format_path(path)}: {message}\n{excerpt}", document.file, line, column)
