import pytest

from tests.builtin.cases import findings_of, rules_by_id


@pytest.fixture(scope="session")
def check():
    """The findings of the rules whose ids start so, on resources in the form of the cases."""

    def run(prefix, resources):
        return findings_of([each for each in rules_by_id() if each.startswith(prefix)], resources)

    return run
