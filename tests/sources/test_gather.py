import json
import os
import subprocess
import sys

import pytest

from plangate import scan
from tests.support.cli import plangate, plangate_process
from tests.support.stacks import acl, export, write

OPEN = export(acl("api", "0.0.0.0/0"))
SERVICE = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\n"


def test_a_directory_is_read_by_content_and_unrelated_files_are_skipped(tmp_path):
    write(tmp_path / "deep/state", OPEN)
    write(tmp_path / ".deploy/web.yml", SERVICE)
    write(tmp_path / "package.json", {"name": "shop", "version": "1.0.0", "deployment": "blue"})
    write(tmp_path / "pipeline.json", {"steps": [{"run": "make"}]})
    write(tmp_path / "README.md", f"# Shop\nApply this:\n```\n{SERVICE}```\n")
    write(tmp_path / "node_modules/x/broken.json", "{")
    write(tmp_path / ".pulumi/history/old.checkpoint.json", OPEN)
    write(tmp_path / "state.json.bak", OPEN)

    run = plangate("scan", tmp_path, "--format=json")

    assert (run.code, run.report["summary"]["resources"]) == (1, 2)
    assert "4 files skipped" in plangate("scan", tmp_path).out


def test_a_file_that_is_reached_twice_is_read_once(tmp_path):
    state = write(tmp_path / "state.json", OPEN)
    (tmp_path / "loop").symlink_to(tmp_path)

    run = plangate("scan", tmp_path, state, "--format=json")

    assert run.report["summary"]["resources"] == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"name": "shop"}', "input: is not a Pulumi export"),
        ("", "input: is empty"),
        (f"Passphrase: {json.dumps(OPEN)}", "input:1: holds resources in text that is not whole"),
        ("apiVersion: v1\nkind: List\nItems: [{}]\n", "input:1: this List has no list of 'items'"),
        (f"{SERVICE}spec:\n\tports: []\n", "indent with spaces, not tabs"),
        ("apiVersion:\xa0v1\nkind: Pod\n", "replace the no-break spaces"),
        (f"{SERVICE}{{{{- if .Values.x }}}}\n", "a template that was not rendered"),
        ("error: no stack selected\n", "input: is not a Pulumi export"),
        ('{"version": 3,\n "deployment": {"resources": [', "input:2: the JSON is cut off"),
        ('{"version": 3,\n "deployment": {,}}', "input:2:17: is not valid JSON"),
        ("a: [1\nb: 2\n", "input:2:2: is not valid YAML"),
        ('{"version": 3, "deployment": {"resources": [{"urn": "u"}]}}', "field `type`"),
        ('{"version": 9, "deployment": {}}', "state version 9 is newer"),
        (f"{SERVICE}---\nkind: Service\n", "input:5: this Kubernetes object has no 'apiVersion'"),
        ("apiVersion: v1\nKind: Pod\nmetadata: {}\n", "this Kubernetes object has no 'kind'"),
        (f"{SERVICE}kind: Pod\n", "input:4: the key 'kind' is repeated"),
    ],
)
def test_unusable_input_gets_one_message_with_place_and_cause(tmp_path, content, cause):
    run = plangate("scan", write(tmp_path / "input", content))

    assert (run.code, run.out) == (2, "")
    assert cause in run.err
    assert run.err.count("\n") == 1


def test_a_missing_path_is_named(tmp_path):
    run = plangate("scan", tmp_path / "gone.json")

    assert run.code == 2
    assert "gone.json: cannot be read: No such file or directory" in run.err


def test_an_empty_path_is_said_to_be_empty():
    assert plangate("scan", "").err == "plangate: a path is empty; is a variable not set?\n"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("state.json", '{"version": 3, "deployment": {', "cut off"),
        ("prod.export", '{"version": 3, "deployment": {', "cut off"),
        ("state.json", "error: no stack selected\n", "holds no JSON"),
        ("state.json", '{"version": 3, /* ours */ "deployment": null}', "not valid JSON"),
    ],
)
def test_a_file_that_does_not_parse_stops_a_directory_scan(tmp_path, name, content, cause):
    write(tmp_path / "web.yaml", SERVICE)
    write(tmp_path / name, content)

    run = plangate("scan", tmp_path)

    assert run.code == 2
    assert name in run.err
    assert cause in run.err


@pytest.mark.parametrize(
    "content",
    [
        '{\n  // Why\n  "compilerOptions": {"strict": true, /* "x": 1 */},\n}\n',
        '{"url": "https://example.com" // Why\n}',
        '{"a": 1}\n{"a": 2}\n',
        '{"a": "//", "b": 1,}',
        "[1, 2]",
        "",
    ],
)
def test_other_tools_json_is_skipped(tmp_path, content):
    write(tmp_path / "web.yaml", SERVICE)
    write(tmp_path / "tsconfig.json", content)

    run = plangate("scan", tmp_path, "--format=json")

    assert (run.code, run.report["skippedFiles"]) == (0, 1)


@pytest.mark.parametrize(
    "rest",
    [
        "---\n{apiVersion: v1, kind: Pod}\n",
        "--- {kind: Pod, apiVersion: v1}\n",
        "---\n  apiVersion: v1\n  kind: Pod\n",
        "---\n- apiVersion: v1\n  kind: Pod\n",
        "\ufeff---\napiVersion: v1\nkind: Pod\n",
        "---\n\ufeffapiVersion: v1\nkind: Pod\n",
    ],
)
def test_yaml_after_a_json_document_is_not_taken_for_log_text(tmp_path, rest):
    file = write(tmp_path / "all.yaml", '{"apiVersion": "v1", "kind": "Service"}\n' + rest)

    assert plangate("scan", file, "--format=json").report["summary"]["resources"] == 2


def test_stdin_that_cannot_be_read_is_named():
    with open(os.devnull, "wb") as write_only:
        command = [sys.executable, "-m", "plangate", "scan", "-"]
        done = subprocess.run(command, stdin=write_only, capture_output=True, text=True)

    assert done.returncode == 2
    assert done.stderr.startswith("plangate: <stdin>: cannot be read: ")


def test_a_run_that_found_nothing_to_scan_does_not_pass(tmp_path):
    write(tmp_path / "package.json", {"name": "shop"})

    run = plangate("scan", tmp_path)

    assert run.code == 2
    assert "found nothing to scan" in run.err


def test_empty_stdin_does_not_pass():
    run = plangate_process("scan", "-")

    assert run.code == 2
    assert "<stdin>: is empty" in run.err


def test_an_empty_stack_passes_and_says_so(tmp_path):
    run = plangate("scan", write(tmp_path / "new.json", {"version": 3, "deployment": None}))

    assert run.code == 0
    assert "empty" in run.out


def test_unrecognized_files_can_be_skipped_beside_one_that_blocks(tmp_path):
    files = write(tmp_path / "a.yaml", "name: ci\n"), write(tmp_path / "b.json", OPEN)

    assert plangate("scan", *files, "--skip-unrecognized").code == 1


def test_lists_are_unwrapped_and_keep_their_lines(tmp_path):
    rule = "id: r\nmatch: {types: ['*']}\nvalidations: [{expression: self.spec.size < 2}]"
    objects = [
        {"apiVersion": "a.dev/v1", "kind": "A", "metadata": {"name": name}, "spec": {"size": size}}
        for name, size in (("small", 1), ("large", 2))
    ]
    file = write(tmp_path / "list.json", {"apiVersion": "v1", "kind": "List", "items": objects})

    run = plangate("scan", file, "--rules", write(tmp_path / "r.yaml", rule), "--format=json")

    (finding,) = run.report["findings"]
    assert finding["resource"] == {
        "id": "a.dev/A//large",
        "type": "kubernetes:a.dev/v1:A",
        "name": "large",
    }
    assert file.read_text().splitlines()[finding["source"]["line"] - 1].strip() == '"size": 2'


def test_what_helm_prints_above_a_chart_is_no_object(tmp_path):
    text = f"Pulled: charts/web:1.0\nDigest: sha256:ab12\n---\n# Source: web.yaml\n{SERVICE}"

    run = plangate("scan", write(tmp_path / "chart.yaml", text), "--format=json")

    assert (run.code, run.report["summary"]["resources"]) == (0, 1)


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("main.py", b"def main():\n    x: int = {1: 2}\n", 0),
        ("logo.png", b"\x89PNG\r\n\x1a\n\xff", 0),
        ("broken.yaml", b"a: [", 0),
        ("rendered", b"apiVersion: v1\nkind: [", 2),
        ("state", b'{"version": 3,', 2),
    ],
)
def test_only_what_was_never_meant_to_parse_is_skipped_as_unrecognized(
    tmp_path, name, content, code
):
    (tmp_path / name).write_bytes(content)
    web = write(tmp_path / "web.yaml", SERVICE)

    assert plangate("scan", web, tmp_path / name, "--skip-unrecognized").code == code


def test_only_unrelated_files_pass_when_that_is_allowed(tmp_path):
    scan = ("scan", write(tmp_path / "a.yaml", "name: ci\n"), "--skip-unrecognized")

    assert [plangate(*scan).code, plangate(*scan, "--allow-empty").code] == [2, 0]


@pytest.mark.parametrize(("version", "kind"), [("v1", "Widget"), ("example.com", "Pod")])
def test_an_object_that_only_looks_like_a_core_one_is_unchecked(tmp_path, version, kind):
    file = write(tmp_path / "a.yaml", f"apiVersion: {version}\nkind: {kind}\n")

    assert plangate("scan", file, "--on-unchecked=fail").code == 1


@pytest.mark.parametrize("log", ["", "warning: a new version is out\n"])
def test_a_large_export_gives_its_findings_and_their_lines(tmp_path, log):
    padding = [acl(f"fine{number}", "192.0.2.0/24", id="x" * 20_000) for number in range(60)]
    text = log + json.dumps(export(*padding, acl("api", "0.0.0.0/0")), indent=1)

    (finding,) = scan(write(tmp_path / "state.json", text), only="*-no-open-cidr").findings

    assert text.splitlines()[finding.line - 1].endswith('::api",')
