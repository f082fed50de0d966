"""Each example in docs/rule-functions.md, run as a rule's own test."""

import json
import re
import textwrap

from plangate.rules.expressions.environment import ENVIRONMENT
from plangate.rules.functions import OVERLOADS
from plangate_cel.functions import parse_signature
from tests.support.cli import plangate
from tests.support.needs import ROOT

PAGE = (ROOT / "docs" / "rule-functions.md").read_text(encoding="utf-8")
(STACK,) = re.findall(r"(?s)```yaml\n(.*?)```", PAGE)
CODE = "".join(re.findall(r"(?s)```cel\n(.*?)```", PAGE))
EXAMPLES = re.findall(r"(?s)(.*?) +// ([^\n]*)\n", CODE)


def as_rule(number, expression, result):
    is_unknown = result == "unknown"
    check = expression if is_unknown else f"({expression}) == {result}"
    return (
        f"id: example-{number}\nmatch: {{types: ['*']}}\n"
        f"validations: [{{expression: {json.dumps(check)}}}]\n"
        f"tests:\n  - expect: {'unknown' if is_unknown else 'pass'}\n"
        f"{textwrap.indent(STACK, '    ')}"
    )


def test_each_example_gives_its_result(tmp_path):
    for number, example in enumerate(EXAMPLES):
        (tmp_path / f"{number}.yaml").write_text(as_rule(number, *example))

    run = plangate("test", tmp_path)

    assert f"{CODE.count(' // ')} passed, 0 failed" in run.out, run.out + run.err


def test_each_function_has_an_example():
    names = {parse_signature(each.signature).name for each in OVERLOADS} | set(ENVIRONMENT.macros)

    assert [name for name in names if name[0] != "@" and f"{name}(" not in CODE] == []
