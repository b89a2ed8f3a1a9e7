import json
from html.parser import HTMLParser

import pytest

import sqlsight
from sqlsight.mistakes import MISTAKES
from sqlsight.sample import write_sample, write_table_sample
from tests.store_fixtures import write_lines

MARKUP = '<img src=x> & "{{ 7 * 7 }}" </style>'


class Page(HTMLParser):
    def __init__(self, results, folder, **options):
        super().__init__()
        self.tags, self.addresses, self.pieces = set(), [], []
        results.write_report(folder / "report.html", **options)
        self.feed((folder / "report.html").read_text(encoding="utf-8"))
        self.text = " ".join("".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.pieces.append(data)


@pytest.mark.parametrize("write", [write_sample, write_table_sample])
def test_it_holds_every_run_s_figures_and_needs_nothing_else(write, tmp_path):
    sample = write(tmp_path)
    results = sqlsight.evaluate(sample.dataset, sample.predictions)
    page = Page(results, tmp_path)
    baseline, *others = results.summaries
    for name in others:
        comparison = results.compare(baseline, name)
        assert f"{comparison.conclusion} {comparison.evidence}" in page.text
    for summary in results.summaries.values():
        accuracy = summary.overall.execution
        assert f"{accuracy.right} right of {accuracy.scored} scored: {accuracy.share:.1%}" in page.text
        assert all(MISTAKES[it.kind].title in page.text for it in summary.mistakes[:3])
    for heading in ("Commonest mistakes", "Weak slices"):
        assert page.text.count(heading) == len(results.runs)
    assert "script" not in page.tags
    assert all(address.startswith(("#", "data:")) for address in page.addresses)
    assert "url(" not in page.text


def test_users_text_stays_text(tmp_path, shop):
    question = {"question": f"Q {MARKUP}", "gold": f"SELECT 'G {MARKUP}'"}
    dataset = write_lines(tmp_path / "questions.jsonl", [json.dumps(question)])
    runs = {f"R {MARKUP}": [f"SELECT 'P {MARKUP}'"], "long": ["SELECT " + "1, " * 1500 + "1"]}
    page = Page(sqlsight.evaluate(dataset, runs, databases=shop), tmp_path, title=f"T {MARKUP}")
    assert "img" not in page.tags
    assert all(f"{letter} {MARKUP}" in page.text for letter in "QGRPT")
    assert "1, " * 500 not in page.text


def test_runs_with_no_failure_or_no_verdict_have_a_report(tmp_path, shop):
    for gold, words in {"SELECT 1": "1 right of 1 scored", "SELECT no": "scored on 0 of 1"}.items():
        dataset = write_lines(tmp_path / "questions.jsonl", [json.dumps({"question": "One?", "gold": gold})])
        results = sqlsight.evaluate(dataset, {"a": ["SELECT 1"], "b": ["SELECT 1"]}, databases=shop)
        assert words in Page(results, tmp_path).text


def test_verified_runs_show_their_lucky_passes(shop, tmp_path):
    gold = f"SELECT id FROM customers WHERE city = '{MARKUP}'"
    write_lines(tmp_path / "questions.jsonl", [json.dumps({"gold": gold})])
    runs = {"same": [gold], "lucky": ["SELECT 1 WHERE 0"]}
    results = sqlsight.evaluate(tmp_path / "questions.jsonl", runs, databases=shop, verify=True)
    page = Page(results, tmp_path)
    assert "Verified accuracy: 0.0%" in page.text
    assert "Once lucky passes count as wrong" in page.text
    assert "is no proof" in page.text
    assert MARKUP in page.text.partition('INSERT INTO "customers"')[2]
    assert "img" not in page.tags
