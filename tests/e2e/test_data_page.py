import shutil

import pytest
from playwright.sync_api import expect

from tests.e2e import gestures as do

QUESTIONS = [
    {"question": "How many pets are there?", "gold": "SELECT count(*) FROM pets"},
    {"question": "Which pets are dogs?", "gold": "SELECT name FROM pets WHERE kind = 'dog'"},
]
PREDICTIONS = "SELECT count(*) FROM pets\nSELECT name FROM pets\n"
ENDLESS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n\n"


@pytest.fixture
def form(server, page):
    page.goto(f"{server.address}/data")
    expect(page.get_by_text("Drop files, a folder or a zip here")).to_be_visible()
    return page.get_by_role("form", name="Import")


def test_a_dropped_folder_is_previewed_imported_and_explored(page, form, own_files):
    do.drop(page, own_files(QUESTIONS, PREDICTIONS))
    for words in ("2 questions over 1 database", "pet-shop/database/pets.sqlite", "my-model"):
        expect(form).to_contain_text(words)
    form.get_by_role("button", name="Import").click()
    expect(do.view(page, "pet-shop").get_by_role("row", name="my-model")).to_contain_text("50.0%")
    do.view(page, "pet-shop").get_by_role("link", name="my-model").click()
    expect(page.get_by_role("option").first).to_contain_text("Which pets are dogs?")
    # The map follows by itself, as a job of its own.
    expect(do.question_map(page)).to_be_visible()


def test_a_zip_takes_more_runs_and_can_be_renamed_and_deleted(page, form, own_files, tmp_path):
    folder = own_files(QUESTIONS, PREDICTIONS)
    predictions = (folder / "my-model.txt").rename(tmp_path / "my-model.txt")
    do.drop(page, shutil.make_archive(tmp_path / "zipped", "zip", folder), predictions)
    form.get_by_label("Name", exact=True).fill("kennel")
    form.get_by_role("button", name="Import").click()
    card = do.view(page, "kennel")

    better = tmp_path / "better.txt"
    better.write_text("".join(f"{question['gold']}\n" for question in QUESTIONS))
    with page.expect_file_chooser() as chooser:
        card.get_by_role("button", name="Add runs").click()
    chooser.value.set_files(better)
    form.get_by_role("button", name="Add runs").click()
    expect(card.get_by_role("row", name="better")).to_contain_text("100.0%")

    card.get_by_role("button", name="Rename better").click()
    expect(page.get_by_label("New name")).to_be_focused()
    page.keyboard.type("best\n")
    card.get_by_role("button", name="Delete my-model").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(card.get_by_role("table").get_by_role("link")).to_have_text(["best"])
    card.get_by_role("button", name="Delete kennel").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(card).to_have_count(0)


def test_a_refusal_names_its_cause_and_the_options_can_cure_it(page, form, own_files):
    renamed = [{"question": each["question"], "truth": each["gold"]} for each in QUESTIONS]
    do.drop(page, own_files(renamed, PREDICTIONS))
    expect(form.get_by_role("alert")).to_contain_text("gold")
    expect(form.get_by_role("button", name="Import")).to_be_disabled()
    form.get_by_text("Name unrecognised columns").click()
    form.get_by_label("Column with the gold").fill("truth")
    form.get_by_label("Column with the gold").blur()
    expect(form).to_contain_text("2 questions over 1 database")
    form.get_by_role("button", name="Discard").click()
    expect(form).to_have_count(0)


def test_a_job_can_be_cancelled_and_retried(page, form, own_files):
    do.drop(page, own_files(QUESTIONS, ENDLESS * 2))
    form.get_by_label("Name", exact=True).fill("endless")
    form.get_by_label("Time limit").fill("600")
    form.get_by_role("button", name="Import").click()
    job = page.get_by_role("main").get_by_role("listitem").filter(has_text="Import endless")
    for action in ("Retry", "Dismiss"):
        expect(job.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_role("banner")).to_contain_text("running")
        job.get_by_role("button", name="Cancel").click()
        expect(job).to_contain_text("Cancelled")
        job.get_by_role("button", name=action).click()
    expect(job).to_have_count(0)
    expect(do.view(page, "endless")).to_have_count(0)


def test_files_dropped_while_others_are_on_their_way_are_not_lost(page, form, own_files, tmp_path):
    folder = own_files(QUESTIONS, PREDICTIONS)
    late, later = tmp_path / "late.txt", tmp_path / "later.txt"
    for file in (late, later):
        file.write_text(PREDICTIONS)

    def drop_during(address, begin, file):
        held = []
        page.route(address, lambda route: held.append(route), times=1)
        begin()
        while not held:
            page.wait_for_timeout(10)
        do.drop(page, file)
        page.wait_for_timeout(100)
        held[0].continue_()

    drop_during("**/api/uploads", lambda: do.drop(page, folder), late)
    expect(form).to_contain_text("late.txt")
    expect(form).to_contain_text("my-model")
    form.get_by_label("Name", exact=True).fill("hurried")
    form.get_by_label("Name", exact=True).blur()
    drop_during("**/api/imports", form.get_by_role("button", name="Import").click, later)
    expect(do.view(page, "hurried").get_by_role("table").get_by_role("link")).to_have_count(2)
    expect(form).to_contain_text("later.txt")
