import pytest

from sqlsight.errors import InputError
from sqlsight.formats import ReadOptions, read_runs

BIRD = "\t----- bird -----\t"
PAIRED = {
    "lines.txt": "A\r\n\r\nC\r\nD\r\n\r\n\r\n",
    "spaced.sql": "A\n\n\n\nC\n\nD\n",
    "headed.txt": "predicted_sql\nA\n\nC\nD",
    "suffixed.txt": "A\tshop\n\tshop\nC\tzoo\nD\tzoo\n",
    "prefixed.txt": "shop | A\nshop |\nzoo | C\nzoo|D\n",
    "column.csv": "Prediction\nA\n\nC\nD\n\n",
    "list.json": ["A", None, "C", "D"],
    "bird.json": {"3": f"D{BIRD}zoo", "0": f"A{BIRD}shop", "1": 0, "2": f"C{BIRD}zoo"},
    "keyed.json": {"d": "D", "c": "C", "b": "", "a": "A"},
    "frame.json": {"prediction": {"d": "D", "a": "A", "b": None, "c": "C"}},
    "sorted_frame.json": {"prediction": {"3": "D", "0": "A", "1": None, "2": "C"}},
    "plain_frame.json": {"prediction": {"0": "A", "1": None, "2": "C", "3": "D"}},
    "own_id.json": {"id": {"3": "a", "2": "b", "1": "c", "0": "d"}, "pred": {"3": "A", "1": "C", "0": "D"}},
    "attempts.csv": "prediction,attempts\nA,2\n,1\nC,3\nD,4\n",
    "sql.txt": "SQL\nA\n\nC\nD",
    "ids.csv": "prediction;ID\nD;d\nA;a\n\n;b\nC;c\n",
    "index.csv": "index,prediction\n3,D\n0,A\n1,\n2,C\n",
    "pandas.csv": ",prediction\n0,A\n1,\n2,C\n3,D\n",
    "moved.csv": "question,prediction\nquestion TWO,\nQuestion one?,A\nQuestion: three,C\nQuestion four,D",
    "reworded.csv": "question,prediction\nFirst?,A\nQuestion two?,\nQuestion three?,C\nQuestion four?,D\n",
}


@pytest.mark.parametrize("name", PAIRED)
def test_every_form_gives_the_same_run(folder, name):
    [run] = folder.read(folder.questions(), [folder.write(name, PAIRED[name])]).runs
    assert list(run.predictions.items()) == [(0, "A"), (1, ""), (2, "C"), (3, "D")]
    assert run.one_per_line == name.endswith((".txt", ".sql"))


REFUSED = {
    "short.txt": ("A\nB\nC\n", "has 3 predictions for 4 questions"),
    "trailing.txt": ("A\nB\nC\n\n", "Blank lines at the end do not count"),
    "blank.txt": ("A\nB\n\nC\nD\n", "the first at line 3"),
    "shifted.txt": ("A\tshop\nB\tzoo\nC\tzoo\nD\tzoo\n", "line 2: the prediction is for the database 'zoo'"),
    "prefixes.txt": ("zoo | A\nzoo | B\nshop | C\nshop | D\n", "misaligned"),
    "twice.csv": ("id,prediction\na,A\na,B\nc,C\nd,D\n", "line 3: duplicate id 'a', also at line 2"),
    "twice.json": ('{"0": "A", "0": "B", "2": "C", "3": "D"}', "duplicate key '0'"),
    "unknown.csv": ("id,prediction\na,A\nx,B\nc,C\nd,D\n", "line 3: unknown id 'x'"),
    "unkeyed.csv": ("id,prediction\na,A\n,B\nc,C\nd,D\n", "line 3: no id"),
    "from_one.json": ({"1": "A", "2": "B", "3": "C", "4": "D"}, "key '4': unknown position"),
    "partial.csv": ("id,prediction\na,A\n", "The first without one is id 'b'. Use --subset"),
    "other.csv": ("question,prediction\nW,A\nX,B\nY,C\nZ,D\n", "4 of 4 differ"),
    "crossed.csv": ("id,question,prediction\na,Question two?,A\nb,,B\nc,,C\nd,,D\n", "misaligned"),
    "sorted.csv": (",prediction\n3,D\n0,A\n1,B\n2,C\n", "not in the questions' order"),
    "numbered.csv": ("no,prediction\n4,D\n1,A\n2,B\n3,C\n", "by the column 'no'"),
    "wrapped.sql": ("A\nFROM t;\n\nB;\n\nC\nFROM t;\n\nD;\n", "Put each query on one line"),
    "code.csv": ("code\nlen(df)\n", "not SQL"),
    "object.json": ([{"prediction": {"sql": "A"}}], "entry 1: the prediction is \"{'sql': 'A'}\", not text"),
    "scored.json": ([[["A", 0.9]]], "not text"),
    "headed.txt": (
        "prediction\nA\nB\nC\n",
        "3 predictions for 4 questions. Line 1, 'prediction', is a header",
    ),
    "last.csv": ("prediction,idx\nD,3\nA,0\nB,1\nC,2\n", "by the column 'idx'"),
    "renamed.csv": ("prediction,key\nD,d\nA,a\nB,b\nC,c\n", "by the column 'key'"),
    "golds.csv": ("pred,gold\nB,SELECT 1\nA,SELECT 0\nC,SELECT 2\nD,SELECT 3\n", "by the column 'gold'"),
    "beams.json": ([{"prediction": ["A", "B"]}], "entry 1: the prediction is a list of 2"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_does_not_fit_is_refused(folder, name):
    content, cause = REFUSED[name]
    message = folder.refusal(folder.questions(), [folder.write(name, content)])
    assert name in message
    assert cause in message


def test_a_key_under_another_name_is_not_overlooked(folder):
    dataset = folder.write("own.csv", "qid,gold,db\n2,SELECT 2,shop\n1,SELECT 1,shop\n")
    same = folder.write("same.csv", "qid,prediction\n2,B\n1,A\n")
    moved = folder.write("moved.csv", "prediction,qid\nA,1\nB,2\n")
    assert "by the column 'qid'" in folder.refusal(dataset, [moved])
    runs = folder.read(dataset, [same]).runs + folder.read(dataset, [moved], columns={"id": "qid"}).runs
    assert [run.predictions for run in runs] == [{0: "B", 1: "A"}] * 2


def test_predictions_are_kept_as_given(folder):
    given = ["```sql\nSELECT 1;\n``` Done. ", "SELECT * FROM\n\tshop", "zoo || 'x'", "SELECT '\0'"]
    [run] = folder.read(folder.questions(), [folder.write("run.json", given)]).runs
    assert list(run.predictions.values()) == given


def test_half_a_surrogate_pair_does_not_end_a_run(folder):
    [run] = folder.read(folder.questions(), [folder.write("run.json", ["\ud83d", "B", "C", "D"])]).runs
    assert run.predictions[0] == "\ufffd"


@pytest.mark.parametrize(
    ("text", "first"),
    [('"SELECT a, b"\nB\nC\nD\n', "SELECT a, b"), ('"SELECT a"\nB, b\nC\nD\n', '"SELECT a"')],
)
def test_a_spreadsheets_quotes_are_removed_but_not_a_models(folder, text, first):
    assert folder.read(folder.questions(), [folder.write("run.txt", text)]).runs[0].predictions[0] == first


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (["007", "008", "009", "010"], [10, 9, 8, 7]),
        ([1, 2, 3, 4], ["4.0", "3.0", "2.0", "1.0"]),
        (["7", "07", "1.1", "1.10"], ["1.10", "1.1", "07", "7"]),
        ([None] * 4, [3, 2, 1, 0]),
        ([None] * 4, [4, 3, 2, 1]),
    ],
)
def test_ids_pair_however_they_are_spelt(folder, ours, theirs):
    path = folder.write("run.csv", "id,prediction\n" + "".join(map("{},{}\n".format, theirs, "DCBA")))
    assert folder.read(folder.questions(ours), [path]).runs[0].predictions == dict(enumerate("ABCD"))


@pytest.mark.parametrize(
    "content", [[{"id": "c", "prediction": "C"}], {"2": "C"}, [{"NLQ": "Question three?", "pred": "C"}]]
)
def test_a_keyed_partial_run(folder, content):
    [run] = folder.read(folder.questions(), [folder.write("run.json", content)], subset=True).runs
    assert run.predictions == {2: "C"}


def test_a_partial_run_is_never_guessed(folder):
    dataset = folder.questions([None] * 4)
    assert "in order" in folder.refusal(dataset, [folder.write("a.json", ["A"])], subset=True)
    serial = folder.write("b.json", [{"id": 2, "prediction": "B"}])
    assert "from 0 or from 1" in folder.refusal(dataset, [serial], subset=True)


def test_a_blank_line_ends_a_dialogue(folder):
    gold = folder.write("gold.txt", "A\tshop\nB\tshop\n\nC\tzoo\n")
    for text in "A\nB\n\nC\n\n", "A\nB\nC":
        assert folder.read(gold, [folder.write("run.txt", text)]).runs[0].predictions == dict(
            enumerate("ABC")
        )
    assert "dialogue 1 has 1 prediction for 2 turns" in folder.refusal(
        gold, [folder.write("run.txt", "A\n\nB\nC")]
    )


def test_swapped_arguments(folder):
    lines = folder.write("pred.txt", "A\tshop\n")
    for dataset, predictions in [
        (lines, folder.questions()),
        (lines, folder.write("gold.sql", "A\tshop\n")),
        (folder.write("run.json", {"0": "A"}), folder.questions()),
    ]:
        assert "The dataset comes first" in folder.refusal(dataset, [predictions])


def test_run_names(folder):
    files = ["a/x/out.txt", "b/x/out.txt", "c/out.txt", "lr=0.1.txt", "same.txt", "same.sql"]
    paths = [str(folder.write(name, "A\nB\nC\nD")) for name in files]
    runs = folder.read(folder.questions(), [*paths, f"mine={paths[0]}"]).runs
    assert [run.name for run in runs] == [
        "a/x/out",
        "b/x/out",
        "c/out",
        "lr=0.1",
        "same.txt",
        "same.sql",
        "mine",
    ]
    assert "2 runs are called 'out'" in folder.refusal(folder.questions(), [paths[0], paths[0]])


def test_predictions_in_memory_against_a_stored_dataset(folder):
    dataset = folder.read(folder.questions()).dataset
    [run] = read_runs({"mine": ["A", None, "C", "D"]}, dataset, ReadOptions())
    assert (run.name, list(run.predictions.values())) == ("mine", ["A", "", "C", "D"])


def test_a_structure_in_memory_is_not_an_empty_prediction(folder):
    dataset = folder.read(folder.questions()).dataset
    for odd in b"B", [("B", 0.9)]:
        with pytest.raises(InputError, match=r"item 1: the prediction is .* not text"):
            read_runs({"mine": ["A", odd, "C", "D"]}, dataset, ReadOptions())
    [run] = read_runs({"mine": [["A"], float("nan"), ("C",), {}]}, dataset, ReadOptions())
    assert list(run.predictions.values()) == ["A", "", "C", ""]


@pytest.mark.parametrize(
    ("ids", "keyed", "paired"),
    [
        ([2, 0, 1, 3], {"2": "A", "0": "B", "1": "C", "3": "D"}, "ABCD"),
        ([1, 2, 3, 4], {"4": "D", "2": "B", "3": "C", "1": "A"}, "ABCD"),
        ([1, 2, 3, 4], {"1": "A", "2": "B"}, "AB"),
        ([1, 2, 3, 4], {"0": "A", "1": "B", "2": "C", "3": "D"}, "ABCD"),
        ([1471, 2, 0, 1], {"0": "A", "1": "B", "2": "C", "3": "D"}, "ABCD"),
        ([2, 0, 1, 3], {"0": f"A{BIRD}shop", "1": f"B{BIRD}shop"}, "AB"),
    ],
)
def test_numbered_keys_are_ids_or_positions(folder, ids, keyed, paired):
    [run] = folder.read(folder.questions(ids), [folder.write("run.json", keyed)], subset=True).runs
    assert run.predictions == dict(enumerate(paired))


@pytest.mark.parametrize(
    ("ids", "keys", "cause"),
    [
        ([2, 0, 1, 3], "0123", "could be the dataset's ids or positions"),
        ([1, 2, 4, 5], "13", "unknown id '3'"),
    ],
)
def test_numbered_keys_are_never_guessed(folder, ids, keys, cause):
    path = folder.write("run.json", dict.fromkeys(keys, "A"))
    assert cause in folder.refusal(folder.questions(ids), [path], subset=True)


@pytest.mark.parametrize(
    "text", ["prediction,key\nA,2\nB,0\nC,1\nD,3\n", ",prediction\n0,A\n1,B\n2,C\n3,D\n"]
)
def test_rows_in_the_order_of_shuffled_ids_were_not_moved(folder, text):
    [run] = folder.read(folder.questions([2, 0, 1, 3]), [folder.write("run.csv", text)]).runs
    assert run.predictions == dict(enumerate("ABCD"))


def test_every_other_line_may_be_empty_only_in_a_short_file(folder):
    def gold(count):
        return folder.write("gold.sql", "SELECT 1\tshop\n" * count)

    [run] = folder.read(gold(5), [folder.write("run.txt", "A\n\nC\n\nE\n")]).runs
    assert list(run.predictions.values()) == ["A", "", "C", "", "E"]
    assert "Every other line is blank" in folder.refusal(gold(19), [folder.write("run.txt", "A\n\n" * 10)])


def test_a_header_above_dialogues(folder):
    gold = folder.write("gold.txt", "A\tshop\nB\tshop\n\nC\tzoo\n")
    [run] = folder.read(gold, [folder.write("run.txt", "prediction\nA\nB\n\nC")]).runs
    assert run.predictions == dict(enumerate("ABC"))
    assert "2 predictions" in folder.refusal(gold, [folder.write("run.txt", "prediction\nA\n\nC")])


@pytest.mark.parametrize("index", ["3789", "2013"])
def test_questions_outrank_the_index_of_a_frame(folder, index):
    texts = [f"Question {word}?" for word in ("one", "two", "three", "four")]
    frame = {"question": dict(zip(index, texts, strict=True)), "pred": dict(zip(index, "ABCD", strict=True))}
    [run] = folder.read(folder.questions(), [folder.write("run.json", frame)]).runs
    assert run.predictions == dict(enumerate("ABCD"))


def test_a_stray_object_is_one_failed_prediction(folder):
    cells = ["A", {"error": "timeout"}, "C", "D"]
    inputs = folder.read(folder.questions(), [folder.write("run.json", [{"pred": it} for it in cells])])
    for run in *inputs.runs, *read_runs({"mine": cells}, inputs.dataset, ReadOptions()):
        assert list(run.predictions.values()) == ["A", '{"error": "timeout"}', "C", "D"]
    with pytest.raises(InputError, match="not text"):
        read_runs({"mine": [{"sql": "A"}, None, None, None]}, inputs.dataset, ReadOptions())


def test_in_a_longer_table_any_numbering_shows_moved_rows(folder):
    path = folder.write("run.csv", "prediction,n\n" + "".join(f"A,{n}\n" for n in "21345678"))
    assert "by the column 'n'" in folder.refusal(folder.write("gold.sql", "SELECT 1\tshop\n" * 8), [path])
