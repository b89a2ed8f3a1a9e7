import re
from pathlib import Path

import pytest
from typer.main import get_command

import sqlsight
from sqlsight.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text() for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
MANUAL = "\n".join(PAGES.values())
REFERENCE = PAGES[ROOT / "docs" / "commands.md"]


@pytest.mark.parametrize(("name", "command"), get_command(app).commands.items())
def test_every_command_and_option_is_documented(name, command):
    assert f"`sqlsight {name}" in REFERENCE
    options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
    assert [option for option in options if not re.search(rf"{option}(?![\w-])", MANUAL)] == []


def test_every_setting_is_documented():
    source = "".join(path.read_text() for path in (ROOT / "backend").rglob("*.py"))
    assert set(re.findall(r"SQLSIGHT_\w+", source)) == set(re.findall(r"SQLSIGHT_\w+", REFERENCE))


def test_every_field_of_the_record_is_documented(shop, tmp_path):
    (tmp_path / "questions.csv").write_text("gold,prediction\nSELECT 1,SELECT 2\n")
    [record] = sqlsight.evaluate(tmp_path / "questions.csv", databases=shop)
    assert [field for field in record if f"`{field}`" not in REFERENCE] == []


def test_the_readme_lists_every_page():
    assert [path.name for path in PAGES if f"docs/{path.name}" not in PAGES[ROOT / "README.md"]] == [
        "README.md"
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings]
