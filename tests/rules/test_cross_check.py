import pytest

from tests.support.cli import plangate_process
from tests.support.needs import package
from tests.support.stacks import UNKNOWN, export, secret, state, write


@pytest.fixture
def scan(tmp_path):
    package("celpy")

    def run(expression, *inputs):
        rule = {"id": "r", "match": {"types": ["*"]}, "validations": [{"expression": expression}]}
        things = [state("a:b:C", f"t{at}", each) for at, each in enumerate(inputs)]
        stack = write(tmp_path / "state.json", export(*things))
        rules = write(tmp_path / "rule.yaml", rule)
        return plangate_process("scan", stack, "--rules", rules, "--cross-check")

    return run


def test_known_inputs_are_compared_and_unknown_ones_skipped(scan):
    run = scan("self.name.matches('^a')", {"name": "ab"}, {"name": "b"}, {"name": UNKNOWN})

    assert run.code == 1
    assert "2 agreed, 0 differed, 1 skipped" in run.out


def test_a_difference_is_shown_and_changes_no_verdict(scan):
    run = scan("self.size == 1.0", {"size": 1})

    assert run.code == 0
    assert "0 agreed, 1 differed" in run.out
    assert "self.size == 1.0" in run.out


def test_a_secret_in_a_bad_pattern_is_not_logged(scan):
    run = scan("'a'.matches(self.token + '(')", {"token": secret("s3cr3t")})

    assert "1 agreed" in run.out
    assert "s3cr3t" not in run.out + run.err
