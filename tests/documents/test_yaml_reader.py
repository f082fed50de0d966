import json
import subprocess

import pytest

from plangate.documents.yaml_reader import read_kubernetes_yaml, read_own_yaml
from plangate.model.errors import InputError
from tests.support.needs import program

SCALARS = """= on no y N Yes yEs ~ null Null 2024-01-02 2030-01-02T03:04:05Z 22:22 0644 0o644 0x1F
0b101 -0b11 089 1_000 +12 -0 1e3 1.0 1.50 .5 1. 1e 0x 1.2.3 -.5e-2 9223372036854775807 _1 1e999
"1" 'on' """.split()  # noqa: SIM905
TRICKY = """\
base: &base {a: 1, b: 1}
merged: {a: 2, <<: *base, b: 3}
several: {<<: [{a: 4}, *base]}
keys: {on: 1, 1: 2, 1.5: 3, 0x10: 4, "y": 5}
tagged: [!!str 1, !!float 1.5, !!int "2", !!binary aGk=, !Ref 12]
block: |-
  12
"""


def value_of(text, read=read_kubernetes_yaml):
    (document,) = read(text.encode(), "f.yaml")
    return document.value


def test_values_are_those_that_kubectl_reads():
    scalars = "".join(f"- {each}\n" for each in SCALARS)
    text = f"apiVersion: a.dev/v1\nkind: A\nmetadata: {{name: a}}\n{TRICKY}scalars:\n{scalars}"
    command = [program("kubectl"), "label", "--local", "-f", "-", "-o", "json", "a=b"]

    theirs = json.loads(subprocess.run(command, input=text.encode(), capture_output=True).stdout)

    assert value_of(text) | {"metadata": None} == theirs | {"metadata": None}


def test_in_plangate_s_own_files_keys_and_single_letters_stay_text():
    assert value_of("on: y\n1.0: no\n", read_own_yaml) == {"on": "y", "1.0": False}


def test_a_position_gives_the_line_of_the_key_and_the_start_of_the_value():
    _, document = read_kubernetes_yaml(b"a: 1\n---\n\nspec:\n  ports:\n    - x: 80\n", "f.yaml")

    assert document.position(("spec", "ports")) == (5, 6, 5)
    assert document.line(("spec", "ports", 0, "missing")) == 6


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("e: aa && bb", (1, 10)),
        ("e: 'aa && bb'", (1, 11)),
        ("e: >- # bb\n  aa &&\n  bb\n", (3, 3)),
    ],
)
def test_a_character_of_a_scalar_is_found_in_the_file(text, place):
    (document,) = read_own_yaml(text.encode(), "f.yaml")

    assert document.place_in_text(("e",), document.value["e"].index("bb")) == place


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))
TOWER = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(200))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param(BOMB, "aliases expand past the limit of 1,000,000 values", id="bomb"),
        pytest.param(TOWER, "nested deeper than the limit of 150", id="aliased nesting"),
        pytest.param("[" * 100_000, "nested deeper than the limit of 150", id="nesting"),
        ("a: &a [*a]", "an alias names no finished anchor"),
        ("name: {{ .Values.name }}", "is this a template that was not rendered?"),
    ],
)
def test_what_cannot_be_built_is_refused(text, cause):
    with pytest.raises(InputError) as caught:
        value_of(text)

    assert cause in str(caught.value)
