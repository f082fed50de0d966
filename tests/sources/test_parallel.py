import json

import pytest

from plangate.documents import parallel
from plangate.model.errors import InputError
from plangate.sources.gather import gather
from tests.support.stacks import acl, export, write


@pytest.fixture
def directory(tmp_path, monkeypatch):
    monkeypatch.setattr(parallel, "BYTES_PER_WORKER", 10)
    for number in range(5):
        padding = "# note\n" * number
        text = (
            f"apiVersion: v1\nkind: Pod\nmetadata: &m {{name: p{number}}}\n{padding}spec:\n a: *m"
        )
        write(tmp_path / f"pod{number}.yaml", f"{text}\n---\n{text}")
    pod = {"apiVersion": "v1", "kind": "Pod", "spec": {"a": 1}}
    write(tmp_path / "list.yaml", {"apiVersion": "v1", "kind": "List", "items": [pod]})
    write(tmp_path / "state.yaml", json.dumps(export(acl("api", "::/0"))))
    write(tmp_path / "unrelated.yaml", "name: ci\n")
    return tmp_path


def described(gathered):
    resources = [each for stack in gathered.stacks for each in stack]
    details = [(each.id, each.inputs.values, each.source(("spec", "a"))) for each in resources]
    return details, gathered.files, gathered.skipped_files


def test_workers_give_what_one_process_gives(directory):
    shared_out = list(parallel.read_ahead(sorted(map(str, directory.iterdir())), 2))

    assert len(shared_out) == 6
    assert described(gather([str(directory)], workers=2)) == described(gather([str(directory)]))


def test_the_first_fault_in_order_is_the_one_reported(directory):
    write(directory / "a.json", "{")
    write(directory / "b.yaml", "a: [")

    with pytest.raises(InputError, match=r"a\.json"):
        gather([str(directory)], workers=2)
