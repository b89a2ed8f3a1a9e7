import re
from collections import Counter

from playwright.sync_api import expect

from tests.e2e import gestures as do


def failures(line):
    return int(line.locator(".count").inner_text())


def test_a_mistake_and_a_pair_select_the_failures_they_count(server, page):
    page.goto(server.link("sample", "schema-confuser"))
    commonest = do.ranked(page, "Why it fails").first
    expect(commonest).to_contain_text("Wrong column")
    promised = failures(commonest)

    commonest.click()
    expect(do.chips(page)).to_have_text(["Mistake: Wrong column"])
    expect(page.get_by_role("option").first).to_contain_text("Wrong column: ")
    records = do.exported_records(page)
    assert [(it["correct"], it["differences"][0]["kind"]) for it in records] == [
        (False, "wrong_column")
    ] * promised

    pair = do.ranked(page, "Confused pairs").first
    predicted, gold = pair.locator("code").all_inner_texts()
    pair.click()
    expect(do.chips(page).last).to_have_text(f"Confused pair: {predicted} for {gold}")
    assert do.selected_count(page) == failures(pair) < promised
    expect(page.get_by_role("option").first).to_contain_text(f"{predicted} where the gold uses {gold}")


def test_the_whole_of_a_ranking_is_reached_by_scrolling_and_by_tab(server, page):
    page.goto(server.link("sample", "schema-confuser"))
    lines = do.ranked(page, "Confused pairs")
    lines.first.focus()
    at_first = lines.all_inner_texts()
    for _ in at_first:
        page.keyboard.press("Tab")
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    reached = lines.and_(page.locator(":focus"))
    expect(reached).to_be_in_viewport()
    assert reached.inner_text() not in at_first

    reached.hover()
    page.mouse.wheel(0, 10_000)
    expect(lines.last).to_be_in_viewport()
    lines.last.click()
    expect(do.chips(page)).to_have_text([re.compile("^Confused pair")])


def test_patterns_features_and_extra_columns_are_filters(server, page):
    page.goto(server.link("sample", "chatty-rewriter"))
    everything = do.exported_records(page)

    def expect_selected(keep):
        assert [it["index"] for it in do.exported_records(page)] == [
            it["index"] for it in everything if keep(it)
        ]
        assert 0 < do.selected_count(page) < len(everything)
        page.get_by_role("button", name="Clear", exact=True).click()

    do.facet(page, "Error pattern", "Speculative value").click()
    expect_selected(lambda it: "speculative_value" in (it["patterns"] or ()))

    do.facet(page, "Gold uses", "JOIN").click()
    do.facet(page, "Gold uses", "GROUP BY").click()
    expect_selected(lambda it: "JOIN" in it["gold"] and "GROUP BY" in it["gold"])

    page.get_by_role("button", name="9 right but for extra columns").click()
    expect_selected(lambda it: "extra_columns" in it["flags"])


def test_a_slice_replaces_the_selection_with_its_questions(server, page):
    page.goto(server.link("sample", "chatty-rewriter", database="ferries"))
    weakest = do.ranked(page, "Weak slices").first
    weakest.click()
    expect(weakest).to_have_attribute("aria-pressed", "true")
    expect(do.chips(page)).to_have_text(["Gold uses: Text values", "Question type: How"])
    share, size = re.search(r"(\d+)%.*of\s+(\d+)", weakest.inner_text(), re.DOTALL).groups()
    assert do.selected_count(page) == int(size)
    expect(do.summary(page)).to_contain_text(f"Execution {share}.0%")

    weakest.click()
    expect(do.chips(page)).to_have_count(0)


def test_a_run_without_failures_has_nothing_to_rank(server, page, own_files):
    server.upload("flawless", own_files("SELECT name FROM pets\tpets\n", "SELECT name FROM pets\n"))
    page.goto(server.link("flawless"))
    expect(do.view(page, "Why it fails")).to_contain_text("No question here fails.")
    expect(do.view(page, "Weak slices")).to_contain_text("No slice stands out beyond chance.")


def test_a_file_of_the_commonest_mistake_takes_three_clicks_on_spider(two_models, server, page):
    for run in ("dail_sql_gpt4", "codes_15b"):
        page.goto(server.link(two_models, run))
        causes = [it["differences"][0]["kind"] for it in do.exported_records(page) if it["correct"] is False]
        ((kind, count),) = Counter(causes).most_common(1)

        commonest = do.ranked(page, "Why it fails").first
        expect(commonest).to_be_in_viewport(ratio=1)
        commonest.click()
        expect(do.chips(page)).to_have_count(1)
        assert [it["differences"][0]["kind"] for it in do.exported_records(page)] == [kind] * count
