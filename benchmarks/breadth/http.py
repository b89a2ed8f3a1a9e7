"""Requests to a running server, each made for the first time. A job is timed until it is done."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from benchmarks.breadth.materials import MODEL, TABLE, instant_model, typed_answers, upload_folder
from benchmarks.measuring import Work
from benchmarks.rows import Row
from benchmarks.workbench import Workbench
from sqlsight.features.maps import MAPS, PAPER

_FIRST_MAP = next(iter(MAPS))


def _request(path: str, body: Callable[[Workbench], Any] | None = None, method: str | None = None) -> Row:
    def row(bench: Workbench) -> Work:
        other, run = (it["id"] for it in bench.dataset["runs"][:2])
        filled = path.format(dataset=f"datasets/{bench.dataset['id']}", run=f"runs/{run}", other=other)
        return partial(bench.server.send, filled, body and body(bench), method)

    return row


def _exporting(format: str) -> Row:
    return _request("{run}/export", lambda it: {"indexes": list(range(it.size)), "format": format})


def _job(bench: Workbench, path: str, body: Any = None) -> None:
    started = bench.server.call(path, body, "POST")
    bench.wait_for(lambda job: job["id"] == started["id"])


def _verify(bench: Workbench) -> Work:
    """The job that follows an import by itself. It has been cancelled, and is tried again."""
    assert bench.dataset
    bench.quieten()
    job = bench.server.dataset(bench.stored)["runs"][0]["verification_job"]

    def work() -> None:
        bench.server.send(f"jobs/{job}/retry", method="POST")
        bench.wait_for(lambda it: it["id"] == job)

    return work


def _generate(bench: Workbench) -> Work:
    server = bench.server

    def work() -> None:
        upload = server.call("uploads", {})["id"]
        server.send(f"uploads/{upload}/files?path=table.csv", TABLE.read_bytes(), "PUT")
        _job(bench, "checklists", {"upload": upload, "name": "generated", "size": bench.size})

    return work


def _predict(bench: Workbench) -> Work:
    instant_model(bench)
    return partial(
        _job, bench, f"datasets/{bench.dataset['id']}/model-runs", {"name": "asked", "model": MODEL}
    )


def _mapping(name: str) -> Row:
    return lambda it: partial(it.server.wait_for_map, it.dataset["name"], name)


def _reweigh(bench: Workbench) -> Work:
    _mapping(PAPER)(bench)()
    return _request(f"{{dataset}}/maps/{PAPER}?meaning=0.7")(bench)


def _correct(bench: Workbench) -> Work:
    decide = _request("{dataset}/review/0", lambda _: {"action": "correct", "gold": "SELECT 1"}, "PUT")(bench)
    return lambda: (decide(), bench.wait_for(lambda job: job["kind"] == "rescore"))


ROWS: dict[str, Row] = {
    "List datasets": _request("datasets"),
    "Explore": _request("{run}/columns"),
    "Text of 50 questions": _request(
        "{run}/instances", lambda it: {"indexes": Random(0).choices(range(it.size), k=50)}
    ),
    "Search": _request("{run}/search?text=student"),
    "Slices": _request("{run}/slices"),
    "Instance": _request("{run}/questions/1"),
    "Run a query again": _request("{run}/questions/1/trial", lambda _: {"prediction": "SELECT 1"}),
    "Similar failures": _request(f"{{run}}/similar-failures?question=1&map={_FIRST_MAP}"),
    "Compare": _request("{run}/comparison?baseline={other}"),
    "Report": _request(
        "{dataset}/report", lambda it: {"runs": [run["id"] for run in it.dataset["runs"][: len(it.runs)]]}
    ),
    "Export to JSON Lines": _exporting("jsonl"),
    "Export to CSV": _exporting("csv"),
    "Export to Excel": _exporting("xlsx"),
    "Export to a zip": _exporting("dataset"),
    "Verify": _verify,
    "Review queue": _request("{dataset}/review?queue=golds"),
    "Correct a gold": _correct,
    **{f"{kind.label} map": _mapping(name) for name, kind in MAPS.items() if name != _FIRST_MAP},
    "New weights for that map": _reweigh,
    "Import": lambda it: partial(it.server.upload, "uploaded", upload_folder(it)),
    "Table QA": lambda it: partial(it.server.upload, "uploaded answers", typed_answers(it)[0].parent),
    "Generate": _generate,
    "Predict": _predict,
}
