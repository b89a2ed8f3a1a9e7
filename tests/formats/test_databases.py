import io
import zipfile

import pytest

from sqlsight.formats import ReadOptions, archive, open_inputs, recognise


@pytest.mark.parametrize(
    "name", ["own/sales.db", "own/data/sales.sqlite3", "own/my_databases/sales/sales.sqlite"]
)
def test_the_only_database_needs_no_name(folder, name):
    path = folder.database(name)
    dataset = folder.read(folder.write("own/q.csv", "gold\nSELECT 1\n")).dataset
    assert (dataset.questions[0].database, dataset.databases["sales"].path) == ("sales", path)


def test_several_databases_need_a_name_or_a_file(folder):
    path = folder.write("q.csv", "gold\nSELECT 1\n")
    assert "'shop.sqlite', 'zoo.sqlite'" in folder.refusal(path)
    assert list(folder.read(path, databases=folder.database("x.dat")).dataset.databases) == ["x"]


def test_a_table_in_place_of_a_database_is_named(folder):
    path, table = folder.write("q.csv", "gold\nSELECT 1\n"), folder.write("sales.csv", "a\n1\n")
    assert "`sqlsight generate` makes one" in folder.refusal(path, databases=table)


def test_some_databases_may_be_absent_but_not_all(folder):
    assert list(folder.read(folder.write("gold.sql", "A\tSHOP\nB\tfarm\n")).dataset.databases) == ["SHOP"]
    assert "none of its databases ('farm')" in folder.refusal(folder.write("gold.sql", "B\tfarm\n"))


def test_a_suite_is_the_same_schema_in_the_databases_own_folder(folder):
    twin = folder.database("database/zoo/zoo_1.sqlite")
    folder.database("database/zoo/other.sqlite", "CREATE TABLE other (a)")
    folder.database("database/shop_backup.sqlite")
    databases = folder.read(folder.questions()).dataset.databases
    assert (databases["zoo"].suite, databases["shop"].suite) == ((twin,), ())


@pytest.mark.parametrize(("content", "cause"), [(b"junk" * 500, "cannot be read"), (b"", "has no tables")])
def test_a_corrupt_database(folder, content, cause):
    path = folder.write("database/shop.sqlite", content)
    message = folder.refusal(folder.questions())
    assert str(path) in message
    assert cause in message


def test_a_folder_gives_its_dev_split_or_its_only_dataset(folder):
    rows = [{"question": "Q", "gold": "SELECT 1", "database": "shop"}]
    folder.write("run.txt", "SELECT 1\n")
    folder.write("a.json", rows)
    assert len(folder.read(folder.path).dataset.questions) == 1
    folder.write("b.json", rows)
    assert "several datasets: 'a.json', 'b.json'" in folder.refusal(folder.path)
    folder.write("dev.json", rows * 2)
    assert len(folder.read(folder.path).dataset.questions) == 2


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in members.items():
            file.writestr(name, content)
    return data.getvalue()


QUESTIONS = '[{"question": "Q", "gold": "SELECT 1", "database": "shop"}]'


def test_a_zip_with_its_databases_in_a_second_zip(folder):
    inner = zipped({"dev_databases/shop/shop.sqlite": (folder.path / "database/shop.sqlite").read_bytes()})
    members = {"dev/dev.json": QUESTIONS, "dev/dev_databases.zip": inner, "__MACOSX/dev/._dev.json": b"\0"}
    reports = []
    path = folder.write("dev.zip", zipped(members))
    with open_inputs(path, [], ReadOptions(), lambda *report: reports.append(report)) as inputs:
        database = inputs.dataset.databases["shop"].path
        assert database.is_file()
    assert not database.exists()
    assert ("Unpacking dev_databases.zip", 8192, 8192) in reports


def link():
    member = zipfile.ZipInfo("shop.sqlite")
    member.external_attr = 0o120777 << 16
    return member


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"../out.json": "x"}, "'../out.json' escapes"),
        ({"/out.json": "x"}, "escapes"),
        ({"..\\out.json": "x"}, "escapes"),
        ({link(): "../shop.sqlite"}, "is a link"),
        ({"dev.json": "["}, "bad.zip/dev.json, line 1"),
        ({"notes.md": "x"}, "bad.zip holds no dataset"),
    ],
)
def test_refused_zips(folder, members, cause):
    assert cause in folder.refusal(folder.write("bad.zip", zipped(members)))


def test_zip_limits(folder, monkeypatch):
    path = folder.write("big.zip", zipped({"shop.sqlite": bytes(65 * 2**20)}))
    assert "past the limit of 500 times" in folder.refusal(path)
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 2**20)
    assert "unpack it yourself" in folder.refusal(path)
    assert "is damaged" in folder.refusal(folder.write("cut.zip", path.read_bytes()[:1000]))


def test_a_heap_of_files_is_sorted_out(folder):
    folder.write("dev.json", QUESTIONS)
    folder.write("dev_gold.sql", "SELECT 1\tshop\n")
    folder.write("tables.json", [])
    folder.write("README.txt", "Select a run.")
    folder.write("scores.csv", "index,correct\n0,1\n")
    folder.write("database/zoo/schema.sql", "CREATE VIEW v AS SELECT 1")
    folder.write("model.txt", "SELECT 1\tshop\n")
    folder.write("runs/broken.json", "{")
    found = recognise(folder.path, ReadOptions())
    assert {path.name: role for path, role in found.roles.items() if role != "ignored"} == {
        "dev.json": "dataset",
        "tables.json": "schema",
        "model.txt": "predictions",
        "broken.json": "predictions",
        "shop.sqlite": "database",
        "zoo.sqlite": "database",
    }
    assert (found.dataset.name, len(found.predictions), found.databases) == ("dev.json", 2, folder.path)


@pytest.mark.parametrize(
    ("names", "dataset", "databases"),
    [([], None, None), (["all.zip"], "all.zip", None), (["dbs.zip", "q.json"], "q.json", "dbs.zip")],
)
def test_a_zip_in_a_heap_is_the_dataset_or_its_databases(folder, names, dataset, databases):
    run = folder.write("heap/run.txt", "SELECT 1\n")
    for name in names:
        folder.write(f"heap/{name}", QUESTIONS if name.endswith("json") else zipped({}))
    found = recognise(run.parent, ReadOptions())
    assert (found.dataset and found.dataset.name) == dataset
    assert (found.databases and found.databases.name) == databases
    assert found.predictions == [run]


def test_a_large_file_is_told_by_its_opening(folder):
    notes = '"' + "a line of notes\n" * 50 + '"'
    # Only a reader of the whole file would come to the row that is too long.
    folder.write("sales.csv", "item,notes\n" + f"pen,{notes}\n" * 1000 + "a,b,c\n")
    folder.write("model.csv", "id,prediction\n" + "1,SELECT 1\n" * 30_000)
    folder.write("reader.csv", 'id,rows\n1,"[[1, 2]]"\n')
    folder.write("stalls.csv", "name,rows\nfront,12\n")
    roles = recognise(folder.path, ReadOptions()).roles
    assert sorted(path.name for path in roles if roles[path] == "predictions") == ["model.csv", "reader.csv"]
