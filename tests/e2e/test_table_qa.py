"""Explore and Data for typed answers and pandas code."""

import json

from playwright.sync_api import expect

from tests.e2e import gestures as do
from tests.e2e.test_appearance import CROWDED_LABELS, serious_violations


def line(page, group, label):
    lines = do.view(page, "Where it fails").get_by_role("group", name=group)
    return lines.get_by_role("button", name=label, exact=True)


def exported(page):
    return [json.loads(row) for row in do.export(page, "JSON Lines").path().read_text().splitlines()]


def test_the_analyses_agree_with_the_records_and_select_them(server, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(server.link("table-qa-sample", "table-reader"))
    do.settle(page)
    records = exported(page)
    malformed = sum(record["status"] == "format_error" for record in records)
    expect(do.summary(page)).to_contain_text(f"Format errors {malformed / len(records):.1%}")
    expect(page.get_by_role("main")).not_to_contain_text("Exact match", ignore_case=True)
    expect(do.view(page, "SQL comparison")).to_have_count(0)
    assert page.evaluate(CROWDED_LABELS) == []
    assert page.get_by_role("main").evaluate("(main) => main.scrollHeight <= main.clientHeight")
    assert serious_violations(page) == []

    numbers = [record for record in records if record["type"] == "number"]
    right = sum(record["correct"] for record in numbers) / len(numbers)
    errors = sum(record["status"] == "format_error" for record in numbers) / len(numbers)
    figures = line(page, "Answer type", "Number").locator("../..").locator("text")
    expect(figures).to_have_text(["Number", str(len(numbers)), f"{right:.0%}", f"{errors:.0%}"])

    line(page, "Claimed columns", "Wrong columns").click()
    line(page, "Column type", "Category").click()
    expect(do.chips(page)).to_have_count(2)
    do.reload(page)
    do.settle(page)
    wanted = [
        record
        for record in records
        if record["claimed_columns"]
        and set(record["claimed_columns"]) != set(record["columns"]["columns_used"])
        and "category" in record["columns"]["column_types"]
    ]
    assert exported(page) == wanted

    page.get_by_role("option").first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Columns claimed")
    assert serious_violations(page) == []


def test_lite_code_is_imported_and_its_errors_are_told_from_absent_tables(server, page, tmp_path):
    import pandas

    (folder := tmp_path / "bench" / "data" / "001_Pets").mkdir(parents=True)
    pandas.DataFrame({"age": [3, 5]}).to_parquet(folder / "sample.parquet")
    (tmp_path / "bench" / "qa.csv").write_text(
        "question,answer,type,sample_answer,dataset\n"
        "Oldest?,9,number,5,001_Pets\nYoungest?,1,number,3,001_Pets\nHow many?,7,number,2,002_Farms\n"
    )
    (tmp_path / "bench" / "coder.csv").write_text("code\ndf.age.max()\ndf['years'].min()\nlen(df)\n")
    page.goto(f"{server.address}/data")
    expect(do.view(page, "sample")).to_be_visible()
    do.drop(page, tmp_path / "bench")
    page.get_by_label("the 20-row tables").check()
    expect(page.get_by_role("form")).to_contain_text("Tables absent: 002_Farms")
    page.get_by_role("button", name="Import", exact=True).click()
    card = do.view(page, "bench-lite")
    expect(card.get_by_text("lite", exact=True)).to_be_visible()

    card.get_by_role("link", name="coder").click()
    expect(do.summary(page)).to_contain_text("Accuracy 50.0%")
    expect(do.summary(page)).to_contain_text("1 without a table left out")
    expect(page.get_by_role("option").filter(has_text="How many?")).to_contain_text("table absent")
    do.view(page, "Code errors").get_by_role("button", name="KeyError").click()
    expect(page.get_by_role("option")).to_have_count(1)
    page.get_by_role("option").click()
    expect(page.get_by_role("dialog")).to_contain_text("The code ends in KeyError.")
    page.get_by_role("dialog").get_by_role("button", name="Table").click()
    expect(page.get_by_role("columnheader", name="age")).to_contain_text("int64")
