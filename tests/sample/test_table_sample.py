from collections import Counter

import sqlsight
from sqlsight.records import ANSWER_TYPES
from sqlsight.sample import write_table_sample
from sqlsight.tables.frames import read_frame


def test_the_table_sample_shows_every_analysis(tmp_path):
    sample = write_table_sample(tmp_path)
    results = sqlsight.evaluate(sample.dataset, sample.predictions)
    dataset = results.dataset
    assert Counter(question.type for question in dataset.questions) == dict.fromkeys(ANSWER_TYPES, 10)
    columns = {name: set(read_frame(table.path)) for name, table in dataset.databases.items()}
    assert all(set() < set(it.columns["columns_used"]) <= columns[it.database] for it in dataset.questions)
    assert set(results.summaries) == set(sample.run_notes)
    for name, summary in results.summaries.items():
        assert "not a real model" in sample.run_notes[name]
        assert set(summary.statuses) == {"ok", "format_error"}
        assert all(0 < it.accuracy.share < 1 for it in summary.answers.by_answer_type.values())
    assert len(results.summaries["table-reader"].answers.by_claim) == 3
