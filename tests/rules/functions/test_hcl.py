import contextlib
import json
import random

import pytest

from plangate.rules.functions import hcl_syntax
from plangate_cel import EvalError

SUMMARY = (
    "hclBlocks(self.text, ['namespace']).map(b, [b.name(), b.label(), "
    "b.attribute('policy').orValue(''), b.members('capabilities')])"
)
DEV = [["namespace", "dev", "read", ["a", "b"]], ["node", "", "write", []]]
BODY = {"policy": "read", "capabilities": ["a", "b"]}
SPELLINGS = [
    'namespace "dev" {\n policy = "read"\n capabilities = ["a", "b"]\n}\nnode { policy = "write" }',
    'namespace dev{policy="read",capabilities=["a","b",]},node={"policy"="write"}',
    '# a\r\n// "b\r\nnamespace /* { */ "d\\u0065v" { Policy = "x" policy = "re\\141d"\r\n'
    'capabilities = ["a"] capabilities = ["b"] } node { policy = "write" } # }',
    'namespace "dev" { policy = "read" capabilities = ["a", "b"] n = -1.5e3 h = 0xFF on = true\n'
    'note = <<-END\n " } \n  END\n t = "${f("a")}" variables { path "*" { policy = "x" } } }\n'
    'node { policy = "write" }',
    json.dumps({"namespace": {"dev": BODY}, "node": {"policy": "write"}}),
    "\n " + json.dumps({"namespace": [{"dev": [BODY]}], "node": [{"policy": "write"}]}),
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_gives_the_same_blocks(evaluate, text):
    assert evaluate(SUMMARY, {"text": text}) == DEV


@pytest.mark.parametrize(
    "text",
    [
        'variables { path "a" { policy = "x" } path b {} limit = 1 }',
        '{"variables": {"path": {"a": {"policy": "x"}, "b": {}}, "limit": 1}}',
        '{"variables": [{"path": [{"a": [{"policy": "x"}]}, {"b": {}}], "limit": 1}]}',
    ],
)
def test_a_block_gives_the_blocks_and_attributes_inside_it(evaluate, text):
    nested = (
        "hclBlocks(self.text, [])[0].blocks(['path'])"
        ".map(b, [b.name(), b.label(), b.isBlock(), b.members('policy'), b.blocks([]).size()])"
    )

    assert evaluate(nested, {"text": text}) == [
        ["path", "a", True, ["x"], 1],
        ["path", "b", True, [], 0],
        ["limit", "", False, [], 0],
    ]


@pytest.mark.parametrize(
    "text",
    [
        'namespace { policy = "read" }',
        'namespace { variables { path "*" {} } }',
        '{"namespace": {"policy": "read"}}',
        '{"namespace": {}}',
    ],
)
def test_a_nested_block_or_an_attribute_is_no_label(evaluate, text):
    assert evaluate("hclBlocks(self.x, ['namespace']).map(b, b.label())", {"x": text}) == [""]


def test_a_repeated_json_key_hides_no_block(evaluate):
    text = '{"node": {"policy": "write"}, "node": {"policy": "read"}}'

    assert [each[2] for each in evaluate(SUMMARY, {"text": text})] == ["write", "read"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a {\n", "line 2: expected '}'"),
        ("a {}\n}", "line 2: expected a name"),
        ("a: 1", "line 1: expected '=' or '{'"),
        ('a "b" = 1', "line 1: expected '{'"),
        ("a = b", "line 1: expected a value"),
        ('a = "b\nc"', "line 1: expected a value"),
        ("a = <<END\nb", "line 1: expected a value"),
        ("a = [1 2]", "line 1: expected ',' or ']'"),
        ('a = "\\q"', "line 1: a string has an invalid escape"),
        ("/* a {}", "line 1: expected a name"),
        ('{"a":\n}', "line 2: it is not valid JSON"),
        ('{"a": NaN}', "it is not valid JSON"),
    ],
)
def test_a_syntax_error_names_its_line(evaluate, text, message):
    assert evaluate("hclError(self.text)", {"text": text}) == message
    with pytest.raises(EvalError, match="hclBlocks: "):
        evaluate(SUMMARY, {"text": text})


@pytest.mark.parametrize(
    "text",
    [
        "a {" * 100_000,
        "a = " + "[" * 100_000,
        "a " * 100_000 + "{}",
        '{"a":' * 100_000,
        '{"a":' * 70 + "1" + "}" * 70,
    ],
    ids=["blocks", "lists", "labels", "json", "whole json"],
)
def test_deep_nesting_is_refused(evaluate, text):
    assert "deeper than the limit of 64 levels" in evaluate("hclError(self.x)", {"x": text})


def test_damaged_text_gives_blocks_or_a_syntax_error(evaluate):
    rng, parsed = random.Random(3), 0
    pieces = [*'{}[]=,"\\\n#$<-0x.e', "/*", "${", "<<A\n", "\\U", "null", "é", "\0", "9" * 5000]
    for _ in range(3000):
        text = list(rng.choice(SPELLINGS))
        for _ in range(rng.randint(1, 3)):
            start = rng.randrange(len(text))
            text[start : start + rng.randrange(4)] = rng.choice(pieces)
        inputs = {"text": "".join(text)}
        error, blocks = evaluate("hclError(self.text)", inputs), None
        with contextlib.suppress(EvalError):
            blocks = evaluate(SUMMARY, inputs)

        assert (blocks is None) == bool(error)
        parsed += not error
    assert 300 < parsed < 2700


def test_a_text_is_parsed_once(evaluate, monkeypatch):
    texts, parse = [], hcl_syntax.parse
    monkeypatch.setattr(hcl_syntax, "parse", lambda text: texts.append(text) or parse(text))

    for source in ("hclError(self.text)", SUMMARY, "hclBlocks(self.text, [])"):
        evaluate(source, {"text": "only_here {}"})

    assert texts == ["only_here {}"]
