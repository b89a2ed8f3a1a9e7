import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.e2e.harness import browsing, serving

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("home"), "--sample") as running:
        running.wait_for_map("sample")
        yield running


# Playwright keeps an event loop running in this thread, which must not outlast the browser tests.
@pytest.fixture(scope="module")
def browser():
    with browsing() as running:
        yield running


@pytest.fixture
def console_errors():
    """A test that expects some takes them out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(browser, console_errors):
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        opened = context.new_page()
        opened.on(
            "console", lambda line: line.type in ("error", "warning") and console_errors.append(line.text)
        )
        opened.on("pageerror", lambda error: console_errors.append(str(error)))
        yield opened


@pytest.fixture
def own_files(tmp_path):
    """Writes a folder as a user might have one: questions, a database of pets, and predictions."""

    def write(questions, predictions):
        folder = tmp_path / "pet-shop"
        (folder / "database").mkdir(parents=True)
        with closing(sqlite3.connect(folder / "database" / "pets.sqlite")) as database:
            database.executescript("""
                CREATE TABLE pets (name TEXT, kind TEXT, age INTEGER);
                INSERT INTO pets VALUES ('Rex', 'dog', 3), ('Tom', 'cat', 5), ('<b>Fido</b>', 'dog', 9);
            """)
        for content, lines, table in (
            (questions, "dev_gold.sql", "questions.json"),
            (predictions, "my-model.txt", "my-model.json"),
        ):
            if isinstance(content, str):
                (folder / lines).write_text(content)
            else:
                (folder / table).write_text(json.dumps(content))
        return folder

    return write
