import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.e2e.harness import browsing, serving
from tests.store_fixtures import wait_for

# Much of what a page shows comes from background jobs, which yield to everything else.
PATIENCE_MS = 240_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    # In the tests' own session, its background jobs would yield to every other test.
    with serving(tmp_path_factory.mktemp("home"), "--sample", start_new_session=True) as running:
        # Maps and verification would otherwise change the samples under a test.
        running.finish(lambda _: True)
        yield running


def import_spider(server, spider, name, runs, *options):
    """Left unverified, which spares a minute of background work."""
    files = (spider / "predictions" / f"{it}.txt" for it in runs)
    server.run_import(name, spider / "dev.json", *files, *options)

    def verifying():
        return [job for job in server.call("jobs") if (job["kind"], job["dataset"]) == ("verify", name)]

    wait_for(lambda: len(verifying()) == len(runs))
    for job in verifying():
        server.call(f"jobs/{job['id']}/cancel", {})
    return name


@pytest.fixture(scope="package")
def two_models(benchmark_data, server):
    return import_spider(server, benchmark_data / "spider", "two-models", ["dail_sql_gpt4", "codes_15b"])


@pytest.fixture(scope="package")
def papers_runs(benchmark_data, server):
    return import_spider(server, benchmark_data / "spider", "spider", ["dev_6", "dev_10"], "--timeout", 1)


# Playwright keeps an event loop running in this thread, which must not outlast the browser tests.
@pytest.fixture(scope="package")
def window(server):
    """Its first tab keeps it and its renderer alive: starting those costs more than most tests do."""
    settings = {"viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"}
    with (
        browsing("--process-per-site", "--disable-gpu") as browser,
        browser.new_context(**settings) as context,
    ):
        context.set_default_timeout(PATIENCE_MS)
        context.new_page().goto(f"{server.address}/api/health")
        yield context


@pytest.fixture
def console_errors():
    """A test that expects some takes them out."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(window, console_errors):
    opened = window.new_page()
    opened.on("console", lambda line: line.type in ("error", "warning") and console_errors.append(line.text))
    opened.on("pageerror", lambda error: console_errors.append(str(error)))
    yield opened
    first, *others = window.pages
    for other in others:
        other.close()
    window.clear_cookies()
    first.evaluate("localStorage.clear()")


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
