"""However a file was saved, it gives the result of the clean one."""

import json

import pytest

from tests.support.cli import plangate, plangate_process
from tests.support.stacks import acl, export, write

STATE = acl("café", "0.0.0.0/0")
PREVIEW = {
    "steps": [{"op": "create", "urn": STATE["urn"], "newState": STATE}],
    "changeSummary": {"create": 1},
}
EVENTS = [
    {"sequence": 0, "preludeEvent": {"config": {}}},
    {
        "sequence": 1,
        "resourcePreEvent": {"metadata": {"op": "create", "urn": STATE["urn"], "new": STATE}},
    },
    {"sequence": 2, "summaryEvent": {"resourceChanges": {"create": 1}}},
]
MANIFEST = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: cafe\ndata:\n  drink: thé\n"
RULE = """\
id: no-tea
match: {types: ["kubernetes:core/v1:ConfigMap"]}
validations:
  - expression: |
      self.data.drink != 'thé'
"""
CONFIG = "rules: [rule.yaml]\nonly: [no-tea, scaleway-k8s-acl-no-open-cidr]\n"
JSON_FILES = {
    "state.json": json.dumps(export(STATE), indent=2, ensure_ascii=False) + "\n",
    "preview.json": json.dumps(PREVIEW, indent=2, ensure_ascii=False) + "\n",
    "events.jsonl": "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in EVENTS),
    "object.json": '{"apiVersion": "v1", "kind": "ConfigMap", "data": {"drink": "thé"}}\n',
}
YAML_FILES = {"manifest.yaml": MANIFEST, "rule.yaml": RULE, "plangate.yaml": CONFIG}
SCANNED = [*JSON_FILES, "manifest.yaml"]

ANY_FILE = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}
JSON_ONLY = {
    "log lines above": lambda text: f"warning: new version\n[INFO] 3 plugins\n{text}".encode(),
    "a rule of dashes": lambda text: f"Logged in\n---\n{text}".encode(),
    "log lines below": lambda text: f"{text}Done in 3 s\n".encode(),
    "a json log line": lambda text: ('{"level": "info", "msg": "start"}\n' + text).encode(),
    "colours": lambda text: f"\x1b[33mwarning\x1b[0m: old\n{text}".encode(),
    "indented": lambda text: f"note: x\n  {text}".encode(),
}
YAML_ONLY = {
    "empty documents": lambda text: f"---\n# nothing\n---\n{text}---\n\n---\n".encode(),
    "end marker": lambda text: f"%YAML 1.1\n---\n{text}...\n".encode(),
}
CASES = [
    pytest.param(name, save, id=f"{name}: {way}")
    for files, ways in ((JSON_FILES, JSON_ONLY), (YAML_FILES, YAML_ONLY))
    for name in files
    for way, save in (ANY_FILE | ways).items()
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in (JSON_FILES | YAML_FILES).items():
        write(tmp_path / name, text)
    return tmp_path


def verdicts():
    run = plangate("scan", *SCANNED, "--format=json")
    assert run.code == 1, run.err
    return [(each["file"], each["fingerprint"], each["message"]) for each in run.report["findings"]]


@pytest.mark.parametrize(("name", "save"), CASES)
def test_the_result_is_that_of_the_clean_file(project, name, save):
    clean = verdicts()
    (project / name).write_bytes(save((JSON_FILES | YAML_FILES)[name]))

    assert verdicts() == clean
    assert len(clean) == len(SCANNED)


@pytest.mark.parametrize("name", ["state.json", "preview.json", "manifest.yaml", "rule.yaml"])
def test_a_legacy_code_page_is_named_as_the_cause(project, name):
    (project / name).write_bytes((JSON_FILES | YAML_FILES)[name].encode("cp1252"))

    run = plangate("scan", *SCANNED)

    assert run.code == 2
    assert name in run.err
    assert "not UTF-8 or UTF-16 text" in run.err


def test_powershell_output_is_read_from_stdin(project):
    run = plangate_process("scan", "-", stdin=JSON_FILES["state.json"].encode("utf-16"))

    assert run.code == 1
    assert "café" in run.out


def test_log_prefixes_on_some_events_are_refused_rather_than_skipped(project):
    first, second, third = JSON_FILES["events.jsonl"].splitlines(keepends=True)
    write(project / "events.jsonl", f"{first}12:00:01 {second}{third}")

    run = plangate("scan", "events.jsonl")

    assert (run.code, run.out) == (2, "")
    assert "events.jsonl:2: holds resources in text that is not whole JSON" in run.err
