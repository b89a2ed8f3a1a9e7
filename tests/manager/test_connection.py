import traceback

import pytest
from pymongo.errors import ServerSelectionTimeoutError

from sqlsight.errors import SetupError
from sqlsight.manager.mongodb.connection import describe_failure
from sqlsight.manager.store import open_store


def test_a_url_selects_the_server_and_database(running_mongo, home, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_MONGODB_URL", f"{running_mongo.url}/elsewhere")
    with open_store() as store:
        assert store.mongo.name == "elsewhere"
    assert running_mongo.database.client.elsewhere.settings.count_documents({}) == 1
    assert not (home / "mongodb").exists()


@pytest.mark.parametrize("password", ["s3cret", "s3cret@more", "more/s3cret", "s3cret%zz", "a:s3cret"])
def test_the_password_is_never_shown(running_mongo, home, monkeypatch, password):
    monkeypatch.setenv("SQLSIGHT_MONGODB_URL", running_mongo.url.replace("://", f"://someone:{password}@"))
    with pytest.raises(SetupError, match="SQLSIGHT_MONGODB_URL") as raised, open_store():
        pass
    assert password not in "".join(traceback.format_exception(raised.value))
    assert "s3cret" not in str(raised.value) + describe_failure(ServerSelectionTimeoutError())


def test_an_unusable_home_is_explained(home):
    home.write_text("a file")
    with pytest.raises(SetupError, match="SQLSIGHT_HOME"), open_store():
        pass


def test_a_url_cannot_weaken_what_the_store_relies_on(running_mongo, home, monkeypatch):
    url = f"{running_mongo.url}/elsewhere?w=0&journal=false&readPreference=secondaryPreferred"
    monkeypatch.setenv("SQLSIGHT_MONGODB_URL", url)
    with open_store() as store:
        assert store.mongo.write_concern.document == {"w": "majority", "j": True}
        assert store.mongo.read_preference.name == "Primary"
