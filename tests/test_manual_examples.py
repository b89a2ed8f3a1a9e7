"""Runs each page's `sh` and `python` blocks in order, on tiny files under the names that they use.

A comment on the line above a block changes that:
`<!-- not run: REASON -->` leaves it out, and `<!-- saved as NAME -->` makes it a file for the later ones.
"""

import json
import re
import shlex
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import pandas as pd
import pytest
from typer.testing import CliRunner

from sqlsight.cli.app import app
from tests.e2e.harness import serving
from tests.scoring_fixtures import make_database
from tests.store_fixtures import PETS, PREDICTIONS, QUESTIONS, write_lines
from tests.test_manual import PAGES

BLOCK = re.compile(r"^(?:<!-- (.*) -->\n)?( *)```(\w*)\n((?s:.*?))^\2```$", re.MULTILINE)
DASHBOARD, OLLAMA = "http://localhost:8765", "http://localhost:11434/v1"


class Block(NamedTuple):
    mark: str
    language: str
    text: str

    @property
    def runs(self):
        return self.language in ("sh", "python") and not self.mark

    @property
    def file(self):
        return self.mark.removeprefix("saved as ") if self.mark.startswith("saved as ") else None


def blocks_of(page):
    return [
        Block(mark, language, re.sub(f"(?m)^{indent}", "", text))
        for mark, indent, language, text in BLOCK.findall(page)
    ]


BLOCKS = {path.name: blocks_of(text) for path, text in PAGES.items()}


@pytest.fixture
def example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_database(tmp_path / "spider" / "database" / "pets" / "pets.sqlite", PETS)
    rows = [{"db_id": "pets", "question": text, "query": gold} for text, gold in QUESTIONS]
    Path("spider/dev.json").write_text(json.dumps(rows))
    write_lines(Path("old.sql"), PREDICTIONS)
    write_lines(Path("new.sql"), [gold for _, gold in QUESTIONS])

    sales = write_lines(Path("sales.csv"), ["city,price", "Cork,4.5", "Cork,7", "Oslo,9"])
    write_lines(Path("mine.py"), ["def ask(prompt):", "    return 'SELECT city FROM sales'"])
    make_database(tmp_path / "pets.sqlite", PETS)

    table = Path("databench/066_Sales")
    table.mkdir(parents=True)
    pd.read_csv(sales).to_parquet(table / "all.parquet")
    write_lines(Path("databench/test_qa.csv"), ["question,dataset", "What is the top price?,066_Sales"])
    write_lines(Path("databench/answers.txt"), ["9"])
    write_lines(Path("databench/semantics.txt"), ["number"])
    write_lines(Path("predictions.txt"), ["7"])
    write_lines(Path("code.csv"), ["code", "df.price.max()"])


@pytest.fixture
def empty_home(running_mongo, monkeypatch):
    """Unlike `store`, it leaves the store closed, as `restore` requires."""
    running_mongo.database.client.drop_database(running_mongo.database)
    monkeypatch.setenv("SQLSIGHT_HOME", str(running_mongo.home))
    monkeypatch.delenv("SQLSIGHT_MONGODB_URL", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return running_mongo.home


@contextmanager
def own_servers(text, home, model_server):
    """The text, with the tests' own servers for those that it names."""
    rest = text.replace(DASHBOARD, "").replace(OLLAMA, "")
    assert not re.search("://|localhost|--host", rest), f"This would use the network:\n{text}"
    with ExitStack() as stack:
        if DASHBOARD in text:
            text = text.replace(DASHBOARD, stack.enter_context(serving(home)).address)
        yield text.replace(OLLAMA, model_server.url)


def run_command(line, home):
    program, *arguments = shlex.split(line, comments=True) or [""]
    if program != "sqlsight":
        subprocess.run(line, shell=True, check=True)
    elif arguments[0] == "serve":
        with serving(home, *arguments[1:]) as server:
            assert server.call("datasets")
    else:
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert done.exit_code == 0, f"{line}\n{done.output}"


@pytest.mark.parametrize("page", [name for name, blocks in BLOCKS.items() if any(it.runs for it in blocks)])
@pytest.mark.usefixtures("example_files")
def test_the_examples_run(page, empty_home, model_server):
    names = {}
    for block in BLOCKS[page]:
        if block.file:
            Path(block.file).write_text(block.text)
        elif block.runs:
            with own_servers(block.text, empty_home, model_server) as text:
                if block.language == "python":
                    exec(compile(text, page, "exec"), names)
                else:
                    for line in text.replace("\\\n", "").splitlines():
                        run_command(line, empty_home)


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_no_block_is_passed_over_in_silence(page):
    blocks = BLOCKS[page.name]
    assert 2 * len(blocks) == len(re.findall(r"^ *```", PAGES[page], re.MULTILINE))
    for block in blocks:
        assert block.language in ("sh", "python", "text", "csv", "toml", "sql"), block
        assert re.fullmatch(r"(not run: .+|saved as \S+)?", block.mark), block
