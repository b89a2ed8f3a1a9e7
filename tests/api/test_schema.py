"""Schemathesis makes requests from the OpenAPI document, so a new route is tried without being listed.

`FUZZ_EXAMPLES=300 pytest tests/api/test_schema.py` looks harder.
"""

import json
import os
from contextlib import suppress
from unittest import SkipTest
from urllib.parse import quote, urlencode

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis.errors import Unsatisfiable

from sqlsight.jobs.runner import Runner
from sqlsight.manager.maps import build_map
from sqlsight.progress import silent

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "3"))
# What MongoDB, NumPy, a file system or an encoder may choke on, and chance seldom finds.
AWKWARD = {
    "string": ["", "\0", "a\ud800", "$a.b", "é" * 5000],
    "integer": [-1, 2**63, 10**400],
    "number": [float("nan"), float("inf"), 1e308, 5e-324],
}


@pytest.fixture
def real(client, store, bring_in, pets, drop, model_server, tmp_path, monkeypatch):
    """Makes values that name something, by field, or for an `id` by the collection before it."""
    # Jobs stay queued, so no generated request downloads anything. The one model is the test's own.
    monkeypatch.setattr(Runner, "_queue", lambda *_: None)
    monkeypatch.setenv("SQLSIGHT_MODELS", str(model_server.configure(tmp_path / "models.toml")))
    files = {"dev.json": pets.dataset, "pets.sqlite": pets.database, "mixed.txt": pets.mixed}

    def make():
        if not any(dataset.runs for dataset in store.catalogue.datasets()):
            build_map(store, bring_in(pets.mixed, pets.perfect), "wording", silent)
        dataset = next(dataset for dataset in store.catalogue.datasets() if dataset.runs)
        runs = [run.id for run in dataset.runs]
        job = client.post("/api/imports", json={"upload": drop(files), "name": "other"}).json["id"]
        client.post(f"/api/jobs/{job}/cancel")
        client.post(f"/api/runs/{runs[0]}/selections", json={"name": "all", "filters": {}})
        selection = client.get(f"/api/datasets/{dataset.id}/selections").json[0]["id"]
        upload = drop(files)
        return {
            **{"datasets": dataset.id, "uploads": upload, "jobs": job, "selections": selection},
            **{"runs": runs, "run": None, "baseline": runs[-1], "upload": upload, "model": "local"},
            **{"index": 2, "question": 2, "indexes": [0, 2], "map": "wording", "maps": "wording"},
            **{
                "name": upload,
                "gold": "SELECT name FROM pet",
                "counterexample": False,
                "prompt": None,
                "dialect": None,
            },
        }

    return make


def generated_cases(operation, mode):
    cases = []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(mode))
    def collect(case):
        cases.append(case)

    with suppress(Unsatisfiable, SkipTest):  # Nothing is wrong for an operation that takes anything.
        collect()
    return cases


def as_request(case, known):
    """With `known` values in place of generated ones, since a made-up id stops at the first look-up."""

    def filled(fields):
        if not isinstance(fields, dict):
            return fields if isinstance(fields, list | str | int | float) else None
        return {name: known.get(name, value) for name, value in fields.items()}

    path, parts = filled(case.path_parameters) or {}, case.path.split("/")
    for name in path.keys() - {"index"}:
        value = known.get(parts[parts.index(f"{{{name}}}") - 1], case.path_parameters[name])
        path[name] = value[0] if isinstance(value, list) and value else value
    query = filled(case.query) or {}
    if known and "name" in query:  # A query names a database, and a body something new.
        query["name"] = "pets"
    return {"path": path, "query": query, "body": filled(case.body)}


def awkward_values(schema, spec):
    if "$ref" in schema:
        schema = spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    if "enum" in schema:
        return schema["enum"]
    values = [value for each in schema.get("anyOf", ()) for value in awkward_values(each, spec)]
    if "items" in schema:
        values += [[value] for value in awkward_values(schema["items"], spec)]
    if isinstance(schema.get("additionalProperties"), dict):
        values += [{str(value): value} for value in awkward_values(schema["additionalProperties"], spec)]
    for name, field in schema.get("properties", {}).items():
        values += [{name: value} for value in awkward_values(field, spec)]
    return values + AWKWARD.get(schema.get("type"), [])


def spoilt(request, operation, spec):
    """Copies of a sound request, each with one field made awkward."""
    definition = operation.definition.raw
    for parameter in definition.get("parameters", ()):
        place, name = parameter["in"], parameter["name"]
        for value in awkward_values(parameter["schema"], spec):
            yield request | {place: request[place] | {name: value}}
    body = definition.get("requestBody", {}).get("content", {}).get("application/json")
    for change in awkward_values(body["schema"], spec) if body else ():
        yield request | {"body": (request["body"] or {}) | change}


def send(client, operation, request):
    path = {
        name: quote(str(value), safe="%", errors="surrogatepass") for name, value in request["path"].items()
    }
    with client.open(
        operation.path.format(**path),
        method=operation.method,
        query_string=urlencode(request["query"], errors="surrogatepass"),
        data=json.dumps(request["body"]),
        content_type="application/json",
    ) as reply:
        return reply.status_code


def test_no_request_makes_the_server_fail(client, real):
    spec = client.get("/api/openapi.json").json
    operations = [each.ok() for each in schemathesis.openapi.from_dict(spec).get_all_operations()]
    failures, unreached = {}, []
    for operation in sorted(operations, key=lambda each: (each.method == "delete", -len(each.path))):
        known = real()
        cases = [case for mode in schemathesis.GenerationMode for case in generated_cases(operation, mode)]
        requests = [as_request(case, values) for values in (known, {}) for case in cases]
        requests[1:1] = spoilt(requests[0], operation, spec)
        statuses = [send(client, operation, request) for request in requests]
        if 500 in statuses:
            failures[operation.label] = [
                ascii(it)[:300] for it, status in zip(requests, statuses, strict=True) if status == 500
            ]
        if min(statuses) >= 300:
            unreached.append(operation.label)
    assert failures == {}
    # These need a stored model run.
    assert [label for label in unreached if "/replies" not in label] == []
