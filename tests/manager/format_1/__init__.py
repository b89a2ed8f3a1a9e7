"""A store that the release with format 1 wrote, and what that release served and exported from it.

It holds SQL runs under two rule sets, a model's run with its replies, the table-QA sample, a checklist,
maps, annotations, a saved selection and jobs. Never write these files again with a later release.
"""

import base64
import csv
import io
import json
import lzma
import zipfile
from pathlib import Path

import bson


def _read(name):
    return lzma.decompress(Path(__file__).with_name(name).read_bytes())


def load(database):
    for name in database.list_collection_names():
        database[name].drop()
    for name, collection in bson.decode(_read("store.bson.xz")).items():
        for index in collection["indexes"]:
            database[name].create_index(list(index.pop("key").items()), **index)
        if collection["documents"] and name != "sessions":
            database[name].insert_many(collection["documents"])


def answers():
    return json.loads(_read("answers.json.xz"))


def assert_holds(now, then, place):
    """A later release may add fields, but must keep each that there was."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key, value in then.items():
            assert key in now, f"{place} lost {key}"
            assert_holds(now[key], value, f"{place} {key}")
    elif isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        for number, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place} {number}")
    else:
        assert now == then, place


def assert_served_as_before(client):
    for asked in answers()["served"]:
        url, body, kind, then = asked["url"], asked["body"], asked["type"], asked["content"]
        with client.open(url, method="POST" if body else "GET", json=body) as reply:
            assert reply.status_code == 200, (url, reply.text)
            if kind == "application/json":
                assert_holds(reply.json, then, url)
            elif kind == "application/zip":
                assert_holds(_members(reply.data), _members(base64.b64decode(then)), url)
            elif kind == "text/csv":
                assert_holds(_rows(reply.text), _rows(then), url)
            else:
                assert reply.text == then, url


def _rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def _members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {
            name: (json.loads if name.endswith(".json") else bytes)(archive.read(name))
            for name in archive.namelist()
        }
