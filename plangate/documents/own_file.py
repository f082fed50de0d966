"""A file of one document that is written for plangate: a config, a framework or data for rules."""

from .document import Document
from .files import read_file


def read_own_file(path: str, what: str) -> Document | None:
    """None if it holds nothing. `what` is for messages, such as "a config"."""
    from .yaml_reader import read_own_yaml

    documents = [each for each in read_own_yaml(read_file(path), path) if each.value is not None]
    if len(documents) > 1:
        raise documents[1].error(f"{what} is one YAML document, and this is a second")
    return documents[0] if documents else None
