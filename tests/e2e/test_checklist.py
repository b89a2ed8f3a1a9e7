import json
import re
import sqlite3
import zipfile
from contextlib import closing

from playwright.sync_api import expect

from tests.e2e import gestures as do
from tests.e2e.test_appearance import CROWDED_LABELS, serious_violations

PLANTS = ("fern", "ivy", "rose", "moss")
SALES = "sale_id,plant,sold,price,zone\n" + "".join(
    f"{n},{PLANTS[n % 4]},{n % 12 + 1:02}/{n % 7 + 1:02}/2024,{n * 37 % 101}.5,{n * 11 % 17}\n"
    for n in range(1, 41)
)


def cell(page, panel, group, measure):
    return page.get_by_role("table", name="Heat map").get_by_role("link", name=f"{panel}, {group}: {measure}")


def answer(download, folder):
    """As two models would: one that forgets DISTINCT, and one that returns only the first row."""
    with zipfile.ZipFile(download) as saved:
        saved.extractall(folder)
    questions = [json.loads(line) for line in (folder / "questions.jsonl").read_text().splitlines()]
    (folder / "forgetful.sql").write_text(
        "".join(it["gold"].replace("DISTINCT ", "") + "\n" for it in questions)
    )
    with closing(sqlite3.connect(next(folder.rglob("*.sqlite")))) as database:
        rows = [{"id": it["id"], "rows": database.execute(it["gold"]).fetchmany(1)} for it in questions]
    (folder / "terse.json").write_text(json.dumps(rows))
    return questions, [folder / "forgetful.sql", folder / "terse.json"]


def test_from_a_dropped_csv_to_the_questions_of_a_weak_cell(server, page, tmp_path):
    (tmp_path / "sales.csv").write_text(SALES)
    page.goto(f"{server.address}/data")
    expect(page.get_by_text("Drop files, a folder or a zip here")).to_be_visible()
    do.drop(page, tmp_path / "sales.csv")

    form = page.get_by_role("form", name="Generate a checklist")
    expect(form.get_by_label("Key of sales")).to_have_value("sale_id")
    assert serious_violations(page) == []
    form.get_by_role("button", name="Day first").click()
    expect(form.get_by_label("Kind of sales.sold")).to_have_value("date")
    form.get_by_label("Kind of sales.plant").select_option("number")
    expect(form.get_by_role("alert")).to_contain_text("is not a number")
    expect(form.get_by_role("button", name="Generate")).to_be_disabled()
    form.get_by_role("button", name="Undo").click()
    expect(form.get_by_label("Kind of sales.plant")).to_have_value("category")
    form.get_by_label("Tests").fill("60")
    form.get_by_role("button", name="Generate").click()

    card = do.view(page, "sales")
    expect(card).to_contain_text("60 questions")
    card.get_by_text("Why there are no tests").click()
    expect(card.get_by_text("join:")).to_be_visible()
    with page.expect_download() as started:
        card.get_by_role("link", name="Download").click()
    questions, predictions = answer(started.value.path(), tmp_path / "downloaded")
    categories = [question["columns"]["category"] for question in questions]
    assert "dates" in categories

    with page.expect_file_chooser() as chooser:
        card.get_by_role("button", name="Add runs").click()
    chooser.value.set_files(predictions)
    expect(page.get_by_role("form", name="Import")).to_contain_text("2 runs")
    page.get_by_role("form", name="Import").get_by_role("button", name="Add runs").click()
    card.get_by_role("link", name="forgetful").click()

    page.get_by_role("navigation").get_by_role("link", name="Checklist").click()
    expect(cell(page, "forgetful", "where_number", "Tuple cardinality")).to_have_text("1.00")
    expect(cell(page, "forgetful", "distinct_one", "Cell precision")).to_have_text("1.00")
    expect(cell(page, "terse", "select_all", "Tuple cardinality")).to_have_text(re.compile(r"0\.0[23]"))
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        assert serious_violations(page) == []
    saved = do.download(page, page.get_by_role("button", name="Save as a picture"), "Save as SVG")
    assert ">distinct_one<" in saved.path().read_text()
    weak = cell(page, "forgetful", "distinct_one", "Tuple cardinality")
    figure = weak.inner_text()
    assert float(figure) < 0.9
    weak.click()
    expect(do.chips(page)).to_have_text(["category: distinct_one"])
    assert do.selected_count(page) == categories.count("distinct_one")
    expect(page.get_by_role("option").first).to_contain_text("SELECT DISTINCT")
    expect(do.view(page, "Result metrics")).to_contain_text(figure)
    assert page.evaluate(CROWDED_LABELS) == []

    # A run of answer tables has the metrics in place of the SQL views.
    do.go_back(page)
    cell(page, "terse", "all questions", "Cell recall").click()
    assert do.selected_count(page) == 60
    expect(do.view(page, "SQL comparison")).to_have_count(0)
    expect(page.get_by_role("option").first).to_contain_text("1 row of")
    do.drag(page, page.get_by_role("slider", name="Tuple cardinality"), [(0.5, 0.13), (0.5, 0.99)])
    expect(do.chips(page)).to_have_text(["Tuple cardinality: below 1"])
    do.reload(page)
    score = server.dataset("sales")["runs"][1]["scores"][0]["execution"]
    assert do.selected_count(page) == score["scored"] - score["right"]
    assert page.evaluate(CROWDED_LABELS) == []
    assert serious_violations(page) == []


def test_without_categories_the_rows_are_by_something_else(server, page):
    run = server.dataset("sample")["runs"][0]
    page.goto(server.link("sample").replace("/?", "/checklist?"))
    expect(page.get_by_text("This dataset has no category column")).to_be_visible()
    do.choose(page, "Rows", "Hardness")
    expect(cell(page, run["name"], "Extra hard", "Cell recall")).to_be_visible()
    right, scored = run["scores"][0]["execution"].values()
    expect(cell(page, run["name"], "all questions", "Execution")).to_have_accessible_name(
        re.compile(f": {right} of {scored}$")
    )
    do.choose(page, "Side by side", "Databases")
    ordered = cell(page, "ferries", "all questions", "Tuple order")
    counted = int(re.search(r"of (\d+) question", ordered.get_attribute("aria-label"))[1])
    ordered.click()
    expect(do.chips(page)).to_have_text(["Database: ferries", "Tuple order: any"])
    assert do.selected_count(page) == counted


def test_a_table_that_is_taken_for_questions_can_still_become_a_checklist(server, page, tmp_path):
    (tmp_path / "survey.csv").write_text("question,votes\nTea?,3\nCoffee?,8\n")
    page.goto(f"{server.address}/data")
    expect(page.get_by_text("Drop files, a folder or a zip here")).to_be_visible()
    do.drop(page, tmp_path / "survey.csv")
    page.get_by_role("button", name="Generate a checklist instead").click()
    expect(page.get_by_label("Kind of survey.votes")).to_have_value("number")
    page.get_by_role("button", name="Import instead").click()
    expect(page.get_by_role("form", name="Import").get_by_role("alert")).to_contain_text("gold")
