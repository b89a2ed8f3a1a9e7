import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlsight.features.question_types import QUESTION_TYPES, question_type

EXAMPLES = {
    "what": [
        "What's the oldest ship?",
        '"WHAT is the oldest ship?"',
        "Of the sailors who left, what is the mean age?",
        "Among the ships, which are all red, what is the longest?",
        "For the id, name and age of each sailor, what is missing?",
        "Some ships sank. What are their names? List them in order.",
        "At what port did it stop?",
        'For the song "Stop, Who Goes There", what is the year?',
    ],
    "which": [
        "In which year did most ships sink?",
        "For ships over 90 tons, which port is the busiest?",
        "The Aurora belongs to which fleet?",
    ],
    "how": [
        "For each port, how many ships are there?",
        "for each port how many ships are there",
        "When the year is 1990, how many ships sank?",
        "And how about Oslo?",
    ],
    "who": ["Who is the captain?", "Whose ship is the longest?", "To whom was it sold?"],
    "when or where": ["When did it sink, and how deep?", "Where's the Aurora?", "From where did it sail?"],
    "command": [
        "Please list the ships whose captain is Danish.",
        "Could you please show which ships sank?",
        "For each port, list its name, and how many ships it has.",
        "For sailors who left in May give the rank.",
        "Name the longest ship.",
        "I'd like the names of all ports.",
    ],
    "other": [
        "",
        "Is there a sailor who knows how to swim?",
        "Name of the port where it sank",
        "Why did it sink?",
        "Showrooms in Oslo",
        "有多少歌手",
    ],
}


@pytest.mark.parametrize(("text", "kind"), [(text, kind) for kind in EXAMPLES for text in EXAMPLES[kind]])
def test_phrasings(text, kind):
    assert question_type(text) == kind


@given(st.text())
def test_any_text_has_a_type(text):
    assert question_type(text) in QUESTION_TYPES


def test_types_load_no_heavy_library():
    script = "import sys, sqlsight.features.question_types; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_every_spider_question_is_recognised(benchmark_data):
    rows = json.loads((benchmark_data / "spider" / "dev.json").read_text())
    assert [row["question"] for row in rows if question_type(row["question"]) == "other"] == []
