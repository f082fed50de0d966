"""Subjects, aliases, and the ways to name a type."""

import pytest

from tests.support.cli import found, plangate
from tests.support.stacks import UNKNOWN, export, secret, state, write

PACK = """
types: {Group: ["a:net/group:Group"], Entry: ["a:net/entry:Entry"], Either: [Group, Entry]}
subjects:
  entry: {Group: [{path: "entries[*]", name: inline}], Entry: [{path: self, name: alone}]}
"""
CLOSED = "validations: [{subject: entry, expression: '!item.?open.orValue(false)'}]"
NEVER = "validations: [{expression: 'false'}]\n"


def group(*entries):
    return state("a:net/group:Group", "group", {"entries": list(entries)})


def entry(**inputs):
    return state("a:net/entry:Entry", "entry", inputs)


def fingerprints(run):
    return [each["fingerprint"] for each in run.report["findings"]]


def test_one_validation_runs_wherever_its_subject_is(scan_with):
    run = scan_with(CLOSED, group({}, {"open": True}), entry(open=True), pack=PACK)

    assert found(run) == [("violation", "open"), ("violation", "entries[1]")]


def test_named_paths_keep_the_fingerprints_of_the_validations_that_they_replace(scan_with):
    resources = group({"open": True}), entry(open=True, note="kept out of the evidence")
    apart = """match: {types: [Either]}
validations:
  - {name: inline, forEach: "entries[*]", expression: '!item.?open.orValue(false)'}
  - {name: alone, expression: '!self.?open.orValue(false)'}
"""
    before = fingerprints(scan_with(apart, *resources, pack=PACK))

    assert len(before) == 2
    assert fingerprints(scan_with(CLOSED, *resources, pack=PACK)) == before


def test_for_each_goes_on_from_the_subject(scan_with):
    rule = "validations: [{subject: entry, forEach: 'ports[*]', expression: item != 22}]"

    run = scan_with(rule, group({"ports": [1, 22]}), entry(ports=[22]), pack=PACK)

    assert found(run) == [("violation", "ports[0]"), ("violation", "entries[0].ports[1]")]


def test_unknowns_and_secrets_work_on_a_subjects_items(scan_with):
    run = scan_with(CLOSED, group(secret({"open": True})), entry(open=UNKNOWN), pack=PACK)

    assert found(run) == [("unknown", "open"), ("violation", "entries[0]")]
    assert "true" not in str(run.report["findings"][1].get("value"))


def test_a_rule_can_use_the_subjects_and_aliases_of_a_built_in_pack(scan_with):
    rule = "validations: [{subject: k8s.container, expression: \"item.image != 'bad'\"}]"
    pod = {"spec": {"containers": [{"image": "good"}], "initContainers": [{"image": "bad"}]}}
    bucket = state("aws:s3/bucketV2:BucketV2", "logs", {})

    assert found(scan_with(rule, state("kubernetes:core/v1:Pod", "p", pod))) == [
        ("violation", "spec.initContainers[0]")
    ]
    assert found(scan_with(NEVER + "match: {types: [aws.Bucket]}", bucket)) == [("violation", "")]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (CLOSED.replace("entry", "entyr"), "no subject 'entyr'; did you mean 'entry'?"),
        (CLOSED.replace("entry", "container"), "k8s.container"),
        (
            CLOSED + "\nmatch: {types: ['a:b:C']}",
            "none of the rule's subjects has a path for a:b:C",
        ),
        (NEVER + "match: {types: [aws.Buckte]}", "did you mean 'aws.Bucket'?"),
        (NEVER + "match: {types: ['*'], exclude: [Gruop]}", "did you mean 'Group'?"),
        (NEVER, "the key 'match' is missing"),
    ],
)
def test_a_name_that_would_match_nothing_is_refused(scan_with, rule, cause):
    run = scan_with(rule, group(), pack=PACK)

    assert run.code == 2
    assert cause in run.err


@pytest.mark.parametrize(
    ("match", "token", "is_matched"),
    [
        ("types: ['aws:rds:Instance']", "aws:rds/instance:Instance", True),
        ("types: ['aws:rds:*']", "aws:rds/instance:Instance", True),
        ("types: ['kubernetes:apps:Deployment']", "kubernetes:apps/v1:Deployment", False),
        ("types: ['azure-native:web:WebApp']", "azure-native:web/v20230101:WebApp", True),
        ("types: ['azure-native:web:WebApp']", "azure-native_web_v20230101:web:WebApp", True),
        ("types: ['aws:*'], exclude: ['aws:rds:Instance']", "aws:rds/instance:Instance", False),
        ("types: ['aws:*'], exclude: ['aws:rds:Instance']", "aws:rds/cluster:Cluster", True),
    ],
)
def test_the_ways_to_name_a_type(scan_with, match, token, is_matched):
    run = scan_with(f"{NEVER}match: {{{match}}}", state(token, "x", {}))

    assert run.code == is_matched


@pytest.mark.parametrize(
    ("types", "expected"),
    [("Entry", "violation"), ("a:net:Entry", "violation"), ("Enrty", "error")],
)
def test_a_look_up_knows_aliases_and_refuses_a_misspelt_one(scan_with, types, expected):
    rule = f"""match: {{types: [Group]}}
validations: [{{expression: "size(stack.ofType('{types}')) == 0"}}]"""

    assert found(scan_with(rule, group(), entry(), pack=PACK)) == [(expected, "")]


@pytest.mark.parametrize(("subfolders", "pack"), [("true", "rules"), ("false", "net")])
def test_a_subfolder_joins_the_pack_only_when_asked(tmp_path, subfolders, pack):
    write(tmp_path / "rules" / "_pack.yaml", f"subfolders: {subfolders}")
    write(tmp_path / "rules" / "net" / "r.yaml", f"id: r\n{NEVER}match: {{types: ['*']}}")
    stack = write(tmp_path / "state.json", export(entry()))

    assert plangate("scan", stack, "--rules", tmp_path / "rules", f"--only=pack:{pack}").code == 1


def test_an_alias_can_stand_in_a_file(scan_with, tmp_path):
    write(tmp_path / "rules" / "many.txt", "\ufeff# generated\r\na:net/entry:Entry\r\n")
    pack = "types: {Many: {file: many.txt}}"

    assert len(found(scan_with(NEVER + "match: {types: [Many]}", entry(), group(), pack=pack))) == 1
