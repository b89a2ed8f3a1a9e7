import json
import os
import stat
import tempfile
import zipfile

import pytest

from sqlsight import formats
from sqlsight.api import dashboard
from sqlsight.api.app import JSON_BYTES
from sqlsight.jobs import uploads
from tests.store_fixtures import zipped


def test_only_loopback_hosts_are_answered(client):
    def status(host):
        return client.get("/api/jobs", headers={"Host": host}).status_code

    assert {status(host) for host in ("localhost", "LOCALHOST:1", "127.0.0.1:8765", "[::1]:8765")} == {200}
    assert {status(host) for host in ("other.test", "localhost.other.test", "127.0.0.1.other.test:1")} == {
        403
    }


def test_only_the_dashboard_and_non_browsers_may_write(client):
    def status(headers):
        return client.post("/api/uploads", headers=headers).status_code

    own = [{}, {"Origin": "http://localhost"}, {"Sec-Fetch-Site": "same-origin"}]
    foreign = [{"Origin": origin} for origin in ("http://other.test", "http://localhost:1", "null")]
    foreign += [{"Sec-Fetch-Site": site} for site in ("cross-site", "same-site")]
    assert ({status(each) for each in own}, {status(each) for each in foreign}) == ({201}, {403})


def test_pages_fall_back_to_the_dashboard_under_a_strict_policy(client, tmp_path, monkeypatch):
    monkeypatch.setattr(dashboard, "STATIC", tmp_path / "static")
    assert "not been built" in client.get("/").json["message"]
    (tmp_path / "static").mkdir()
    (tmp_path / "static" / "index.html").write_text("dashboard")
    (tmp_path / "private.txt").write_text("private")
    for path in ("/", "/data", "/../private.txt", "/%2e%2e/private.txt"):
        with client.get(path) as reply:
            assert reply.text == "dashboard"
            assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
            assert "unsafe" not in reply.headers["Content-Security-Policy"]
    assert [client.get(path).status_code for path in ("/api/nothing", "/assets/gone.js")] == [404, 404]
    assert client.get("/api/openapi.json").json["info"]["title"] == "sqlsight"


def test_uploaded_paths_stay_inside_their_upload(client, store, drop):
    upload = drop({"a/b.txt": b"kept"})
    paths = [
        "",
        "../x",
        "a/../../x",
        "/x",
        "a\\..\\x",
        "a//x",
        "x\0",
        "x" * 300,
        "a/" * 400 + "x",
        "a",
        "a/b.txt/c",
    ]
    for path in paths:
        reply = client.put(f"/api/uploads/{upload}/files", query_string={"path": path}, data=b"x")
        assert reply.status_code == 422, path
    folder = store.home / "uploads" / upload
    assert [path for path in folder.rglob("*") if path.is_file()] == [folder / "files" / "a" / "b.txt"]
    assert client.put("/api/uploads/../files?path=x", data=b"x").status_code == 404


@pytest.mark.parametrize(("limit", "value"), [("UPLOAD_FILES", 1), ("UPLOAD_BYTES", 5)])
def test_an_upload_has_limits(client, drop, monkeypatch, limit, value):
    monkeypatch.setattr(uploads, limit, value)
    reply = client.put(f"/api/uploads/{drop({'a': b'123'})}/files?path=b", data=b"123")
    assert (reply.status_code, "at most" in reply.json["message"]) == (413, True)


def test_files_may_be_larger_than_json_bodies(client, drop):
    large = b" " * (JSON_BYTES + 1)
    assert drop({"large": large})
    assert client.post("/api/imports", data=large).status_code == 413


def test_discarded_and_abandoned_uploads_are_removed(client, store, drop):
    discarded, abandoned, fresh = (store.home / "uploads" / drop({"a": b"1"}) for _ in range(3))
    assert client.delete(f"/api/uploads/{discarded.name}").status_code == 204
    os.utime(abandoned, (0, 0))
    client.post("/api/uploads")
    assert [path.exists() for path in (discarded, abandoned, fresh)] == [False, False, True]


def test_a_dataset_cannot_name_a_file_on_the_server(client, store, drop, pets):
    for database in (
        pets.database,
        pets.database.with_suffix(""),
        os.path.relpath(pets.database, store.home),
    ):
        upload = drop({"questions.csv": f"question,gold,database\nWhy?,SELECT 1,{database}\n".encode()})
        preview = client.post("/api/imports/preview", json={"upload": upload, "name": "x"}).json
        assert (preview["databases"], "is a path" in preview["problem"]) == ([], True)


def preview(client, upload):
    return client.post("/api/imports/preview", json={"upload": upload, "name": "x"}).json


def test_a_path_with_an_equals_sign_names_no_other_file(client, drop, pets, monkeypatch):
    """`sqlsight import` takes NAME=FILE where no file has the whole name, as after a discarded upload."""
    recognise = formats.recognise

    def recognise_then_lose_predictions(*arguments):
        found = recognise(*arguments)
        found.predictions[0].unlink()
        return found

    monkeypatch.setattr(formats, "recognise", recognise_then_lose_predictions)
    # Not in tmp_path, whose path can be too deep to be searched for predictions.
    with tempfile.NamedTemporaryFile(dir="/tmp", suffix=".txt", buffering=0) as other:
        other.write(pets.mixed.read_bytes())
        files = {"dev.json": pets.dataset, "pets.sqlite": pets.database, f"run={other.name}": pets.perfect}
        assert preview(client, drop(files))["runs"] == []


def test_a_zip_reaches_nothing_outside_itself(client, drop, pets, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "salaries.csv").write_text("name,salary\nAda,1\n")
    beside = zipped({"questions.csv": b"question,answer,type,database\nWho?,Ada,category,salaries\n"})
    shown = preview(client, drop({"a.zip": beside}))
    assert (shown["questions"], shown["databases"]) == (1, [])

    link = zipfile.ZipInfo("pets.sqlite")
    link.external_attr = stat.S_IFLNK << 16
    linked = zipped({"dev.json": pets.dataset, link: bytes(pets.database)})
    assert "is a link" in preview(client, drop({"a.zip": linked}))["problem"]


def test_an_export_cannot_list_a_file_on_the_server(client, drop, pets):
    databases = {"pets": {"files": [str(pets.database)], "foreign_keys": None}}
    manifest = {"format": 1, "benchmark": None, "databases": databases, "runs": []}
    question = {"database": "pets", "question": "Why?", "gold": "SELECT 1", "columns": {}}
    files = {"sqlsight.json": json.dumps(manifest).encode(), "questions.jsonl": json.dumps(question).encode()}
    assert "escapes" in preview(client, drop(files))["problem"]


def test_a_trial_opens_no_other_file(client, bring_in, pets, tmp_path):
    url = f"/api/runs/{bring_in(pets.mixed).runs[0].id}/questions/0/trial"
    for sql in (f"ATTACH '{pets.database}' AS other", f"VACUUM INTO '{tmp_path / 'copy'}'"):
        assert client.post(url, json={"prediction": sql}).json["prediction"] is None
    assert not (tmp_path / "copy").exists()


def test_the_model_form_takes_only_configured_names(client, bring_in, model_server, tmp_path, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_MODELS", str(model_server.configure(tmp_path / "models.toml")))
    prompt = tmp_path / "prompt.txt"
    prompt.write_text("{question}")
    choices = [{"model": it} for it in (str(tmp_path), model_server.url, "json:dumps", f"{tmp_path}/m.py:f")]
    url = f"/api/datasets/{bring_in().id}/model-runs"
    for choice in (*choices, {"model": "local", "prompt": str(prompt)}):
        assert client.post(url, json={"name": "run", **choice}).status_code == 422
    assert (client.get("/api/jobs").json, model_server.requests) == ([], [])
