import pytest

from tests.support.cli import plangate
from tests.support.stacks import write


@pytest.mark.parametrize("expression", ["self.a ? true : false", "'a' in self", "!(a) || b"])
def test_an_expression_that_breaks_the_yaml_is_to_be_quoted(tmp_path, expression):
    rule = f"id: r\nmatch: {{types: ['*']}}\nvalidations:\n  - expression: {expression}\n"

    run = plangate("test", write(tmp_path / "rule.yaml", rule))

    assert "rule.yaml:4:" in run.err
    assert run.err.endswith("; put the whole expression in quotes, or on the lines after >-\n")


def test_a_wrong_choice_gets_a_guess_only_if_it_is_text(tmp_path):
    run = plangate("scan", "--config", write(tmp_path / "plangate.yaml", "onUnknown: no"))

    assert run.err.endswith("onUnknown: must be one of warn, fail\n")
