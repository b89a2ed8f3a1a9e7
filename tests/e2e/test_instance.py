import json

import pytest
from playwright.sync_api import expect

from tests.e2e import gestures as do
from tests.e2e.test_appearance import serious_violations

CASES = [
    (
        "Which names do dogs have?",
        "SELECT name FROM pets WHERE kind = 'dog'",
        "SELECT name FROM pets WHERE age < 9",
    ),
    (
        "List the pets by age.",
        "SELECT name, age FROM pets ORDER BY age",
        "SELECT age, name FROM pets ORDER BY name",
    ),
    ("How many pets are there?", "SELECT count(*) FROM pets", "SELECT count(*) FROM pet"),
]


@pytest.fixture
def files(own_files):
    questions = [{"question": text, "gold": gold} for text, gold, _ in CASES]
    folder = own_files(questions, "".join(f"{sql}\n" for *_, sql in CASES))
    (folder / "other.txt").write_text("".join(f"{gold}\n" for _, gold, _ in CASES))
    return folder


@pytest.fixture
def name(server, files, request):
    server.upload(request.node.name, files)
    yield request.node.name
    server.call(f"datasets/{server.dataset(request.node.name)['id']}", method="DELETE")


def result_rows(panel, side):
    return panel.get_by_role("group", name=f"{side} result").locator("tbody").get_by_role("row")


def test_a_question_shows_why_and_runs_again_when_edited(server, page, name):
    page.goto(server.link(name, "my-model", question=0))
    panel = page.get_by_role("dialog")
    expect(panel).to_contain_text("Wrong condition")
    expect(panel.locator(".question .of-column")).to_have_text("names")
    panel.locator(".question .of-value").hover()
    expect(panel.locator(".traced")).to_have_text(["dogs", "'dog'"])
    expect(result_rows(panel, "Prediction")).to_contain_text(["extra", "Rex"])
    expect(result_rows(panel, "Gold").first).to_contain_text("missing<b>Fido</b>")
    expect(panel.get_by_label("Table metrics")).to_contain_text("Cell recall0.50")
    expect(panel.get_by_role("region", name="Other runs")).to_contain_text("1 of 1 right")

    panel.get_by_role("button", name="Edit and run").click()
    editor = panel.get_by_role("textbox", name="Prediction")
    expect(editor).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("SELECT name FROM pets WHERE age != 5")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ControlOrMeta+Enter")
    expect(panel.get_by_role("region", name="Your run")).to_contain_text(
        "The prediction returns the gold's result"
    )
    expect(panel).to_contain_text("1 of 3")
    assert serious_violations(page) == []

    panel.get_by_role("button", name="Run", exact=True).press("ArrowDown")
    expect(result_rows(panel, "Prediction").first).to_have_text("1 moved<b>Fido</b>9")
    page.keyboard.press("ArrowDown")
    expect(panel).to_contain_text("no such table: pet")
    expect(result_rows(panel, "Gold")).to_have_count(1)

    page.goto(server.link(name, "my-model", question=0))
    panel.get_by_role("button", name="Edit and run draft").click()
    expect(editor).to_have_text("SELECT name FROM pets WHERE age != 5")


def test_own_verdicts_are_kept_filtered_exported_and_outdated(server, page, name, files, console_errors):
    page.goto(server.link(name, "my-model", question=0))
    own = page.get_by_role("region", name="Your verdict")
    note, right = own.get_by_role("textbox", name="Note"), own.get_by_role("button", name="Right")
    right.click()
    note.fill("close enough")
    own.get_by_label("Add a tag").fill("<i>vague</i>")
    page.keyboard.press("Escape")

    do.facet(page, "Your tags", "<i>vague</i>").click()
    do.facet(page, "Your verdict", "Right").click()
    expect(do.summary(page)).to_contain_text("1 of 3")
    expect(do.summary(page)).to_contain_text("Execution 0.0%")
    record = json.loads(do.export(page, "JSON Lines").path().read_text())
    assert (record["correct"], record["user_verdict"], record["user_note"]) == (
        False,
        "right",
        "close enough",
    )

    page.get_by_role("option").click()
    page.route("**/annotations/0", lambda route: route.abort())
    note.fill("typed while the server was away")
    expect(own.get_by_role("alert")).to_contain_text("Not saved yet")
    do.reload(page)
    expect(note).to_have_value("typed while the server was away")
    page.unroute("**/annotations/0")
    expect(own.get_by_role("status")).to_have_text("Saved")
    console_errors[:] = [line for line in console_errors if "ERR_FAILED" not in line]

    (files / "my-model.txt").write_text("SELECT 1\n" * 3)
    server.upload(name, files, replace=True)
    page.goto(server.link(name, "my-model", question=0))
    expect(own).to_contain_text("You chose Right before the prediction or gold changed")
    expect(right).to_have_attribute("aria-pressed", "false")
    expect(note).to_have_value("typed while the server was away")

    page.goto(f"{server.address}/data")
    do.view(page, name).get_by_role("button", name="Delete my-model").click()
    expect(page.get_by_role("dialog")).to_contain_text("with your verdicts, tags and notes on 1 result")


def test_a_selection_is_saved_reopened_and_deleted(server, page, name):
    page.goto(server.link(name, "my-model", status="error"))
    menu = page.get_by_role("button", name="Saved selections")
    menu.click()
    page.get_by_role("textbox", name="Name").fill("Broken")
    page.keyboard.press("Enter")
    saved = page.get_by_role("button", name="Broken 1 filter · my-model")
    expect(saved).to_be_visible()
    assert serious_violations(page) == []

    page.goto(server.link(name, "other", outcome="right"))
    menu.click()
    saved.click()
    expect(do.chips(page)).to_have_text(["Status: Error"])
    expect(do.summary(page)).to_contain_text("1 of 3")
    menu.click()
    page.get_by_role("button", name="Delete Broken").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(saved).to_have_count(0)
