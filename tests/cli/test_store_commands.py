import json
import os
import pty
import signal
import socket
import subprocess
import sys
import urllib.request

import pytest

from sqlsight.cli import main
from sqlsight.manager.store import open_store
from tests.store_fixtures import contents, mongods, wait_for


@pytest.fixture
def sqlsight(store, capsys, monkeypatch):
    """Runs a command in this process, and returns its exit status with all that it printed."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sqlsight", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


def call(address, path, body=None, method=None):
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(f"{address}/api/{path}", data, method=method)) as reply:
        return json.loads(reply.read() or "null")


def test_an_import_stands_when_its_map_fails(sqlsight, store, pets, monkeypatch):
    def fail(*_):
        raise OSError

    monkeypatch.setattr("sqlsight.jobs.kinds.build_map", fail)
    status, said = sqlsight("import", pets.dataset, pets.mixed, "--name", "pets")
    assert (status, "map could not be made" in said) == (0, True)
    assert len(store.catalogue.named("pets").runs) == 1


def test_an_import_can_verify_at_once(sqlsight, pets, monkeypatch):
    monkeypatch.setattr("sqlsight.cli.importing._build_map", lambda *_: None)
    status, said = sqlsight("import", pets.dataset, pets.perfect, "--name", "pets", "--verify")
    assert (status, "verified (95% interval)" in said, ", verified 100.0%" in said) == (0, True, True)
    assert "not yet" not in sqlsight("list")[1]


def test_import_list_and_delete(sqlsight, store, pets):
    assert "empty" in sqlsight("list")[1]
    status, said = sqlsight("import", pets.dataset, pets.mixed, "--name", "pets")
    assert (status, "25.0%" in said, list(store.catalogue.named("pets").maps)) == (0, True, ["wording"])
    assert sqlsight("import", pets.dataset, pets.mixed, "--name", "pets")[0] == 2
    assert sqlsight("import", pets.dataset, pets.perfect, "--name", "pets")[0] == 0
    rows = [line.split()[:4] for line in sqlsight("list")[1].splitlines()]
    assert ["mixed", "spider", "4", "50.0%"] in rows
    assert ["perfect", "standard", "4", "100.0%"] in rows

    assert "--yes" in sqlsight("delete", "pets")[1]
    assert "are: mixed, perfect" in sqlsight("delete", "pets", "--run", "other", "--yes")[1]
    assert sqlsight("delete", "pets", "--run", "mixed", "--yes")[0] == 0
    assert [run.name for run in store.catalogue.named("pets").runs] == ["perfect"]
    assert sqlsight("delete", "pets", "--yes")[0] == 0
    assert contents(store) == {}


@pytest.mark.parametrize(("answer", "left"), [(b"n\n", 1), (b"y\n", 0)])
def test_delete_asks_on_a_terminal(store, bring_in, answer, left):
    bring_in()
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    asked = subprocess.run(
        [sys.executable, "-m", "sqlsight", "delete", "pets"], stdin=terminal, capture_output=True
    )
    os.close(keyboard)
    os.close(terminal)
    assert b"Delete the dataset pets?" in asked.stderr
    assert len(store.catalogue.datasets()) == left


def test_export_filters(sqlsight, bring_in, pets, tmp_path):
    bring_in(pets.mixed, pets.perfect)
    output = tmp_path / "out.jsonl"

    def exported(*options):
        assert sqlsight("export", "pets", "--output", output, *options)[0] == 0
        return [f"{row['run'][0]}{row['index']}" for row in map(json.loads, output.read_text().splitlines())]

    assert exported("--run", "perfect", "--database", "pets") == ["p0", "p1", "p2", "p3"]
    assert exported("--failures") == ["m1", "m2", "m3"]
    assert exported("--failures", "--rules", "spider") == ["m2", "m3"]
    assert exported("--disagreements") == ["m1"]
    assert exported("--status", "error", "--status", "timeout") == ["m3"]
    assert exported("--hardness", "medium") == exported("--search", "TOM") == ["m3", "p3"]
    assert exported("--hardness", "extra") == []
    assert exported("--mistake", "unknown_column") == ["m3"]
    assert exported("--mistake", "Column that does not exist", "--mistake", "join_type") == ["m3"]
    for option in ("--run", "--database", "--hardness", "--status", "--rules", "--mistake"):
        status, said = sqlsight("export", "pets", "--output", output, option, "bird")
        assert (status, "bird" in said) == (2, True)
    assert ".zip" in sqlsight("export", "pets", "--output", tmp_path / "out.txt")[1]
    assert "datasets are: pets" in sqlsight("export", "cats", "--output", output)[1]


def test_stored_results_equal_evaluated_ones(sqlsight, bring_in, pets, tmp_path):
    bring_in(pets.mixed, pets.perfect)
    sqlsight("export", "pets", "--output", tmp_path / "stored.jsonl")
    sqlsight("evaluate", pets.dataset, pets.mixed, pets.perfect, "--output", tmp_path / "direct.jsonl")
    assert (tmp_path / "stored.jsonl").read_text() == (tmp_path / "direct.jsonl").read_text()


def test_a_dataset_export_imports_again_unchanged(sqlsight, store, bring_in, pets, tmp_path):
    original = bring_in(pets.mixed, pets.perfect)
    assert sqlsight("export", "pets", "--output", tmp_path / "pets.zip")[0] == 0
    copy = bring_in(dataset=tmp_path / "pets.zip", name="copy")
    assert copy.fingerprint == original.fingerprint
    assert [(run.name, run.scores) for run in copy.runs] == [(run.name, run.scores) for run in original.runs]
    assert "3 questions" in sqlsight("export", "pets", "--failures", "--output", tmp_path / "failures.zip")[1]


def test_serve_refuses_a_taken_port(sqlsight):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = sqlsight("serve", "--port", taken.getsockname()[1])
    assert (status, "already in use" in said) == (2, True)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_import_ended_midway_leaves_nothing(store, spawn, pets, ending):
    importing = spawn("-m", "sqlsight", "import", pets.dataset, pets.endless, "--name=pets", "--timeout=600")
    wait_for(lambda: contents(store))
    store.sweep()
    assert contents(store) == {"claims": 1}
    os.killpg(importing.pid, ending)
    importing.wait()
    if ending == signal.SIGKILL:
        store.sweep()
    assert contents(store) == {}
    assert list((store.home / "sessions").iterdir()) == [store.session.folder]


def test_imports_side_by_side_all_land(home, spawn, pets):
    imports = [
        spawn("-m", "sqlsight", "import", pets.dataset, f"{run}={pets.mixed}", "--name=pets") for run in "abc"
    ]
    assert [each.communicate() and each.returncode for each in imports] == [0, 0, 0]
    with open_store() as store:
        (dataset,) = store.catalogue.datasets()
        assert sorted(run.name for run in dataset.runs) == ["a", "b", "c"]
        assert all(all(store.results(dataset, run, range(4))) for run in dataset.runs)


def test_the_sample_is_loaded_once_and_its_maps_are_started(home, start_server):
    server, address = start_server("--sample")
    samples = call(address, "datasets")
    assert all("illustrative" in sample["note"] for sample in samples)
    assert [[bool(run["note"]) for run in sample["runs"]] for sample in samples] == [[True] * 3, [True] * 2]
    # The browser tests see these through.
    assert [job["kind"] for job in call(address, "jobs")].count("map") == 2
    for sample in samples:
        call(address, f"datasets/{sample['id']}", method="DELETE")
    os.killpg(server.pid, signal.SIGINT)
    assert "Traceback" not in (said := server.communicate()[1]), said
    assert mongods(home) == []

    server, address = start_server("--sample")
    assert call(address, "datasets") == call(address, "jobs") == []
    server.terminate()
    server.wait()
    assert mongods(home) == []
