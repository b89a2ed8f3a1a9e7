"""Several people at once, against the real server and the real command."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from tests.store_fixtures import QUESTIONS, wait_for, write_lines

CLIENTS = 10


@pytest.fixture
def ask(store, start_server):
    _, address = start_server()

    def send(method, path, body=None, **options):
        with requests.Session() as web:
            web.trust_env = False
            reply = web.request(method, f"{address}/api/{path}", json=body, timeout=120, **options)
        assert reply.ok, reply.text
        return reply.json() if "json" in reply.headers.get("Content-Type", "") and reply.content else None

    return send


@pytest.fixture
def start_import(ask, pets):
    def start(name, predictions, **options):
        upload = ask("POST", "uploads")["id"]
        for file in (pets.dataset, pets.database, predictions):
            ask("PUT", f"uploads/{upload}/files?path={file.name}", data=file.read_bytes())
        return ask("POST", "imports", {"upload": upload, "name": name, **options})["id"]

    return start


def state(ask, job_id):
    return next(job["state"] for job in ask("GET", "jobs") if job["id"] == job_id)


def test_simultaneous_imports_lose_nothing(ask, start_import, spawn, pets):
    def run(name):
        return write_lines(pets.folder / f"{name}.txt", [gold for _, gold in QUESTIONS])

    # The last of each kind want the same run of the same dataset, and only one can have it.
    commands = [
        spawn("-m", "sqlsight", "import", pets.dataset, predictions, "--name", name)
        for name, predictions in [("shared", run("typed")), ("own", run("alone")), ("shared", pets.mixed)]
    ]
    with ThreadPoolExecutor() as pool:
        jobs = list(pool.map(start_import, ["shared", "other", "shared"], [run("a"), run("b"), pets.mixed]))
    said = [command.communicate(timeout=300)[1] for command in commands]
    wait_for(lambda: all(state(ask, job) in ("done", "failed") for job in jobs))

    outcomes = [(it.returncode, state(ask, job)) for it, job in zip(commands, jobs, strict=True)]
    assert outcomes[:2] == [(0, "done")] * 2, said
    assert outcomes[2] in [(0, "failed"), (2, "done")], said
    stored = {
        (dataset["name"], run["name"]): sum(ask("GET", f"runs/{run['id']}/verdicts")["correct"])
        for dataset in ask("GET", "datasets")
        for run in dataset["runs"]
    }
    assert stored == {
        **{("shared", "typed"): 4, ("shared", "a"): 4, ("shared", "mixed"): 1},
        **{("own", "alone"): 4, ("other", "b"): 4},
    }


def test_ten_clients_browse_and_annotate_while_a_job_runs(ask, start_import, bring_in, pets):
    dataset = bring_in(pets.mixed)
    run, job = f"runs/{dataset.runs[0].id}", start_import("slow", pets.endless, timeout=600)
    wait_for(lambda: state(ask, job) == "running")
    together = threading.Barrier(CLIENTS, timeout=120)

    def browse(client):
        # Each has one field of one result to itself, and shares that result with two others.
        index, field = divmod(client, 3)
        together.wait()
        for turn in range(3):
            change = [{"note": f"{client}/{turn}"}, {"tags": [f"{client}/{turn}"]}, {"verdict": "right"}][
                field
            ]
            assert change.items() <= ask("PATCH", f"{run}/annotations/{index}", change).items()
            for name in ("everyone's", f"{client}/{turn}"):
                ask("POST", f"{run}/selections", {"name": name, "filters": {}})
            assert len(ask("POST", f"{run}/instances", {"indexes": [0, 1, 2, 3]})) == 4
            for path in ("datasets", f"{run}/columns", f"{run}/slices", f"{run}/questions/{index}"):
                ask("GET", path)
            ask("POST", f"{run}/export", {"indexes": [0, 1], "format": "csv"})

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(browse, range(CLIENTS)))
    assert [(it["note"], it["tags"], it["verdict"]) for it in ask("GET", f"{run}/annotations")] == [
        *((f"{client}/2", [f"{client + 1}/2"], "right") for client in (0, 3, 6)),
        ("9/2", [], None),
    ]
    assert len(ask("GET", f"datasets/{dataset.id}/selections")) == 3 * CLIENTS + 1
    assert state(ask, job) == "running"
