import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.e2e import gestures as do
from tests.e2e.test_appearance import serious_violations

NAMES = "SELECT name FROM pets"
# The question, its gold, and what both runs answer.
CASES = [
    ("Which pets are dogs?", f"{NAMES} WHERE kind = 'Dog'", f"{NAMES} WHERE kind = 'dog'"),
    ("Who is oldest?", f"{NAMES} ORDER BY age LIMIT 1", f"{NAMES} ORDER BY age DESC LIMIT 1"),
    ("What kinds are there?", "SELECT kind FROM pets", "SELECT DISTINCT kind FROM pets"),
    ("Who is over 20?", f"{NAMES} WHERE age > 20", f"{NAMES} WHERE age > 20"),
    ("Who is over 4?", f"{NAMES} WHERE age > 4", f"{NAMES} WHERE age > 3"),
]


@pytest.fixture
def name(server, own_files, request):
    predictions = "".join(f"{sql}\n" for *_, sql in CASES)
    folder = own_files([{"question": text, "gold": gold} for text, gold, _ in CASES], predictions)
    (folder / "other.txt").write_text(predictions)
    server.upload(request.node.name, folder)
    yield request.node.name
    server.call(f"datasets/{server.dataset(request.node.name)['id']}", method="DELETE")


def review_link(server, name, run=None, **query):
    return server.link(name, run, **query).replace("/?", "/review?")


def current(page):
    return page.get_by_role("article", name="Current item")


def queued(page):
    return page.get_by_role("listbox", name="Queue").get_by_role("option")


def press_on(page, text, key):
    expect(current(page)).to_contain_text(text)
    page.keyboard.press(key)


def test_golds_are_reviewed_by_keyboard_then_exported_and_restored(server, page, name):
    explore = page.context.new_page()
    explore.goto(server.link(name, "my-model", database="pets", question=0))
    expect(explore.get_by_role("region", name="The gold")).to_contain_text("'Dog'")
    page.goto(review_link(server, name))
    score = do.view(page, "Scores").get_by_role("row", name="my-model").get_by_role("cell")
    expect(queued(page)).to_have_count(4)
    expect(do.view(page, "Answers")).to_contain_text("2 runs agree")
    expect(page.get_by_role("group", name="Prediction result")).to_contain_text("<b>Fido</b>")
    assert serious_violations(page) == []

    press_on(page, "Which pets are dogs?", "p")
    expect(page.get_by_role("button", name="Save")).to_be_visible()
    press_on(page, "not yet saved", "ControlOrMeta+Enter")
    press_on(page, "Who is oldest?", "c")
    expect(page.get_by_role("textbox", name="Corrected gold")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("SELECT name FROM pet")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.get_by_role("alert")).to_contain_text("no such table")
    page.keyboard.type("s ORDER BY -age LIMIT 1")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(page.get_by_role("button", name="Save")).to_be_visible()
    expect(page.get_by_role("group", name="Gold result")).to_contain_text("Fido")
    page.keyboard.press("ControlOrMeta+Enter")
    press_on(page, "What kinds are there?", "g")
    press_on(page, "Who is over 20?", "z")
    press_on(page, "What kinds are there?", "a")
    press_on(page, "Who is over 20?", "x")
    expect(score).to_have_text(["40.0%", "100.0%", "+60.0"])
    page.get_by_role("link", name="Compare").click()
    page.get_by_role("link", name="Review", exact=True).click()
    page.get_by_role("button", name="Undo").click()
    expect(queued(page)).to_have_count(1)
    press_on(page, "Who is over 20?", "x")
    expect(page.get_by_text("Everything in this queue is decided")).to_be_visible()

    expect(explore.get_by_role("region", name="The gold")).to_contain_text("corrected in review")
    explore.keyboard.press("Escape")
    expect(do.summary(explore)).to_contain_text("Reviewed golds")
    expect(do.summary(explore)).to_contain_text("1 excluded")
    expect(do.chips(explore)).to_have_text(["Database: pets"])

    link = page.get_by_role("link", name="Export corrected dataset")
    expect(link).to_have_attribute("aria-disabled", "false")
    with page.expect_download() as started:
        link.click()
    with zipfile.ZipFile(started.value.path()) as export:
        changes = [json.loads(line) for line in export.read("review.jsonl").splitlines()]
    assert [change["action"] for change in changes] == ["correct", "correct", "accept", "exclude"]

    page.keyboard.press("d")
    press_on(page, "Who is over 20?", "j")
    press_on(page, "Also accepted", "ArrowDown")
    expect(page.get_by_role("region", name="Gold", exact=True)).to_contain_text(f"Original gold{CASES[1][1]}")
    do.reload(page)
    press_on(page, "Who is oldest?", "r")
    expect(score).to_have_text(["40.0%", "75.0%", "+35.0"])
    expect(queued(page)).to_have_count(3)
    page.keyboard.press("z")
    expect(score).to_have_text(["40.0%", "100.0%", "+60.0"])

    page.get_by_role("button", name="Restore all").click()
    page.get_by_role("dialog").get_by_role("button", name="Restore all").click()
    expect(score.nth(1)).to_have_text("40.0%")
    expect(queued(page)).to_have_count(0)


def test_a_lucky_pass_shows_its_counterexample_and_can_be_accepted(server, page, name):
    page.emulate_media(color_scheme="dark")
    page.goto(server.link(name, "my-model"))
    expect(do.summary(page)).to_contain_text("Verified 20.0%")
    do.facet(page, "Suspicious gold", "Any reason").click()
    expect(do.summary(page)).to_contain_text("4 of 5")
    do.chips(page).click()
    do.facet(page, "Flags", "Lucky pass").click()
    expect(do.summary(page)).to_contain_text("1 of 5")
    page.get_by_role("option", name="Who is over 4?").click()
    shown = do.view(page, "Counterexample")
    expect(shown.get_by_role("group", name="Table pets")).to_contain_text("4")
    expect(shown.get_by_role("group", name="Prediction result")).to_contain_text("1 extra")
    assert serious_violations(page) == []
    with page.expect_download() as started:
        shown.get_by_role("button", name="Download").click()
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(started.value.path().read_text())
        gold, prediction = (database.execute(sql).fetchall() for sql in CASES[4][1:])
    assert gold != prediction

    do.view(page, "The gold").get_by_role("link", name="Review").click()
    expect(current(page).get_by_role("group", name="Table pets")).to_be_visible()
    assert serious_violations(page) == []
    press_on(page, "Who is over 4?", "a")
    page.get_by_role("link", name="Compare").click()
    expect(do.view(page, "Ranking")).to_contain_text("Reviewed golds")
    expect(do.view(page, "Ranking").get_by_role("row", name="my-model")).not_to_contain_text("20.0%")
    page.get_by_role("link", name="Checklist").click()
    expect(do.view(page, "What each run can do")).to_contain_text("Reviewed golds")
    page.get_by_role("link", name="Data", exact=True).click()
    page.get_by_role("button", name=f"Delete {name}").click()
    expect(page.get_by_role("dialog")).to_contain_text("with your 1 review decision")


def test_a_decision_refused_after_leaving_the_page_is_reported_on_return(server, page, name, console_errors):
    page.goto(review_link(server, name))
    held = []
    page.route("**/review/0", lambda route: held.append(route), times=1)
    with page.expect_request("**/review/0"):
        press_on(page, "Which pets are dogs?", "x")
    page.get_by_role("link", name="Compare").click()
    expect(do.view(page, "Ranking")).to_be_visible()
    held[0].abort()
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("The decision on #0 was not saved")
    assert "ERR_FAILED" in console_errors.pop()


def test_undo_takes_back_only_the_later_of_two_quick_decisions(server, page, name):
    review = f"datasets/{server.dataset(name)['id']}/review/0"
    server.call(review, {"action": "keep"}, method="PUT")
    page.goto(review_link(server, name, list="decided"))
    expect(current(page)).to_contain_text("Which pets are dogs?")
    held = []
    page.route("**/review/0", lambda route: held.append(route), times=1)
    with page.expect_request("**/review/0"):
        page.keyboard.press("x")
    page.keyboard.press("a")
    page.keyboard.press("z")
    with page.expect_response(lambda it: it.request.method == "DELETE"):
        held[0].continue_()
    expect(page.get_by_role("link", name="Export corrected dataset")).to_have_attribute(
        "aria-disabled", "false"
    )
    assert server.call(review)["decision"]["action"] == "exclude"
    # Its dataset is about to be deleted, while the page still follows the re-scoring.
    page.close()


def test_a_typed_answer_is_corrected_only_to_its_type(server, page, tmp_path, console_errors):
    questions = [{"question": "How old is Rex?", "answer": "4", "type": "number", "dataset": "pets"}]
    (tmp_path / "questions.json").write_text(json.dumps(questions))
    for run in ("first", "second"):
        (tmp_path / f"{run}.txt").write_text("3\n")
    server.upload("typed", tmp_path)
    page.goto(review_link(server, "typed"))
    press_on(page, "2 runs agree", "c")
    field = page.get_by_role("textbox", name="Corrected gold")
    field.fill("three or so")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be a gold")
    assert "422" in console_errors.pop()
    field.fill("3")
    field.press("Enter")
    expect(do.view(page, "Scores").get_by_role("row", name="first")).to_contain_text("+100.0")
    server.call(f"datasets/{server.dataset('typed')['id']}", method="DELETE")
