import pytest

from sqlsight.sql.catalog import Catalog
from sqlsight.sql.mentions import find_mentions

CATALOG = Catalog(
    {
        "countrylanguage": ["IsOfficial", "Language"],
        "City": ["ID", "city", "Song_release_year", "HTMLAddress", "count"],
        "people": ["名前"],
    }
)


@pytest.mark.parametrize(
    ("question", "sql", "expected"),
    [
        ("List all CITIES and ids.", "SELECT id FROM city", {"CITIES": "table", "ids": "column"}),
        ("Which country languages?", "SELECT * FROM countrylanguage", {"country languages": "table"}),
        ("Is it official?", "SELECT T1.IsOfficial FROM countrylanguage AS T1", {"official": "column"}),
        ("Song release years", "SELECT `song_release_year` FROM city", {"Song release years": "column"}),
        ("Their html addresses", "SELECT HTMLAddress FROM city", {"html addresses": "column"}),
        ("Each person's 名前は", "SELECT 名前 FROM people", {"person's": "table", "名前": "column"}),
        ("😀 in New York?", 'SELECT 1 FROM people WHERE x LIKE "%new york%"', {"New York": "value"}),
        ("Top three of 1,500", "SELECT 1500 LIMIT 3", {"three": "value", "1,500": "value"}),
        ("Count a thing", "SELECT count(*) FROM city WHERE id = 'a'", {}),
        ("Any city?", "Here: ```sql\nSELECT 1 FROM city WHERE (\n```", {"city": "table"}),
    ],
)
def test_words_find_what_they_name(question, sql, expected):
    found = find_mentions(question, [sql], CATALOG)
    assert {question[slice(*span)]: it.kind for it in found for span in it.in_question} == expected


def test_a_name_is_found_in_each_query():
    queries = ["SELECT c.id FROM City c", "SELECT 1", "SELECT ID, id FROM people"]
    (found,) = find_mentions("Which ids?", queries, CATALOG)
    assert (found.name, found.in_queries) == ("ID", [[(9, 11)], [], [(7, 9), (11, 13)]])
