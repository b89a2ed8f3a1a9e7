"""How Explore shows what only some datasets have."""

from playwright.sync_api import expect

from tests.e2e import gestures as do

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


def test_rule_sets_can_be_switched_and_compared(server, page, own_files):
    golds = "".join(f"SELECT {column} FROM pets\tpets\n" for column in ("kind", "name", "age"))
    folder = own_files(golds, "SELECT DISTINCT kind FROM pets\nSELECT name FROM pets\nSELECT 1\n")
    server.upload("two rule sets", folder)
    page.goto(server.link("two rule sets"))
    expect(do.summary(page)).to_contain_text("Execution 33.3%")
    expect(do.view(page, "Question map")).to_contain_text("By Gold SQL")
    expect(do.question_map(page)).to_be_visible()
    do.choose(page, "By", "Wording")
    expect(do.view(page, "Question map")).to_contain_text("no question text")

    # Spider's evaluator drops DISTINCT.
    do.choose(page, "Rules", "Spider")
    expect(do.summary(page)).to_contain_text("Execution 66.7%")
    do.facet(page, "Rule sets", "Disagree").click()
    expect(page.get_by_role("option")).to_have_count(1)
    page.get_by_role("option").click()
    expect(page.get_by_role("dialog")).to_contain_text("The Standard rules call it wrong.")
    expect(page.get_by_role("row", name="Execution").get_by_role("cell")).to_have_text(["Right", "Wrong"])


def test_another_run_opens_under_the_same_rules(server, page, own_files):
    folder = own_files("SELECT kind FROM pets\tpets\n", "SELECT DISTINCT kind FROM pets\n")
    server.upload("rules of its own", folder)
    again = (folder / "my-model.txt").rename(folder / "leaderboard.txt")
    server.run_import("rules of its own", folder / "dev_gold.sql", again, "--rules", "spider")
    page.goto(server.link("rules of its own", "leaderboard"))
    expect(do.summary(page)).to_contain_text("Execution 100.0%")
    do.choose(page, "Run", "my-model")
    expect(page.get_by_role("button", name="Run my-model")).to_be_visible()
    expect(page.get_by_role("button", name="Rules Spider")).to_be_visible()


def test_a_turn_is_shown_after_those_before_it(server, page, own_files):
    turns = [
        {"utterance": "Which pets are there?", "query": "SELECT name FROM pets"},
        {"utterance": "Only the dogs.", "query": "SELECT name FROM pets WHERE kind = 'dog'"},
    ]
    folder = own_files([{"database_id": "pets", "interaction": turns}], "SELECT name FROM pets\n" * 2)
    server.upload("dialogue", folder)
    page.goto(server.link("dialogue"))
    page.get_by_role("option").filter(has_text="Turn 2 Only the dogs.").click()
    panel = page.get_by_role("dialog")
    expect(panel.locator("ol").get_by_role("listitem")).to_have_text(
        ["Which pets are there?SELECT name FROM pets"]
    )
    expect(panel.get_by_text("Only the dogs.")).to_be_visible()


def test_what_is_not_scored_is_counted_apart(server, page, own_files):
    cases = [
        ("pets", "SELECT name FROM pets", "SELECT name FROM pets"),
        ("pets", "SELECT name FROM pets ORDER BY kind DESC LIMIT 1", "SELECT name FROM pets WHERE age = 9"),
        ("pets", "SELECT colour FROM pets", "SELECT 1"),
        ("farms", "SELECT 1", "SELECT 1"),
    ]
    questions = [
        {"id": f"q{i}", "question": f"Question {i}", "database": database, "gold": gold}
        for i, (database, gold, _) in enumerate([*cases, cases[0]])
    ]
    folder = own_files(questions, [{"id": f"q{i}", "prediction": case[2]} for i, case in enumerate(cases)])
    server.upload("partial", folder, subset=True)
    page.goto(server.link("partial"))
    for words in (
        "4 of 4",
        "covers 4 of 5 questions",
        "Execution 100.0% (34.2\u2013100.0)",
        "1 right by a tie",
        "1 gold error left out",
        "1 without a database left out",
    ):
        expect(do.summary(page)).to_contain_text(words)
    page.get_by_role("link", name="Data").click()
    expect(do.view(page, "partial")).to_contain_text("covers 4 of 5 questions")


def test_markup_in_users_text_stays_text(server, page, own_files):
    question = {"question": MARKUP, "evidence": MARKUP, "gold": "SELECT name FROM pets", MARKUP: "<b>own</b>"}
    folder = own_files([question], f"SELECT '{MARKUP}' FROM \"<b>table</b>\"\n")
    server.upload("<b>name", folder)
    injected = page.locator("img[src=x], b")

    page.goto(server.link("<b>name", search="<b>"))
    expect(page.get_by_role("option")).to_contain_text(MARKUP)
    do.facet(page, MARKUP, "<b>own</b>").hover()
    expect(page.locator("[role=tooltip]")).to_contain_text("<b>own</b>")
    expect(injected).to_have_count(0)

    save = do.view(page, "SQL comparison").get_by_role("button", name="Save as a picture")
    assert "<b>" not in do.download(page, save, "SVG").path().read_text()

    page.get_by_role("option").click()
    expect(page.get_by_role("dialog")).to_contain_text("no such table: <b>table</b>")
    page.get_by_role("dialog").get_by_role("button", name="Schema").click()
    expect(page.get_by_role("cell", name="<b>Fido</b>")).to_be_visible()
    expect(injected).to_have_count(0)
