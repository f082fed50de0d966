"""The tokens and globs that a rule or a pack lists, against the schemas."""

from collections.abc import Iterator, Sequence

from plangate.documents.document import Document
from plangate.model.paths import FieldPath
from plangate.model.wording import MOST_LISTED, first_few

from .catalog import Catalog
from .faults import Fault


def type_list_faults(
    document: Document, entries: Sequence[tuple[FieldPath, str]], catalog: Catalog
) -> Iterator[Fault]:
    """For one list. Of many wrong entries, as against an older schema, the rest are summed up."""
    wrong = [(path, token) for path, token in entries if catalog.problem_with(token)]
    for path, token in wrong[:MOST_LISTED]:
        yield Fault.at(document, path, catalog.problem_with(token))
    if rest := wrong[MOST_LISTED:]:
        tokens = first_few([token for _, token in rest])
        yield Fault.at(document, rest[0][0], f"no type in the schemas matches {tokens}")
    for path, token in entries:
        if ":" not in token and "*" not in token and not catalog.problem_with(token):
            message = f"'{token}' is no type token; one looks like aws:s3/bucket:Bucket"
            yield Fault.at(document, path, message)._replace(is_warning=True)
