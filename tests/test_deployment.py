import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
import yaml
from pymongo import MongoClient
from pymongo.errors import OperationFailure

from sqlsight.downloads import conda_environment
from sqlsight.manager.mongodb.private_server import RELEASE_SERIES
from sqlsight.progress import silent

ROOT = Path(__file__).parents[1]
COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
PASSWORD = "p@ss:w/rd %41$'\"#?é"
# Node stands in for MongoDB's shell, and prints the user that the script asks for.
SHELL = (
    "const db = {getSiblingDB: (name) => ({createUser: (it) => console.log(JSON.stringify([name, it]))})};"
)


def test_only_the_app_is_published():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["app"]
    for name in SERVICES.keys() - {"app"}:
        assert all(COMPOSE["networks"][network]["internal"] for network in SERVICES[name]["networks"])
    assert {name for name, service in SERVICES.items() if "profiles" in service} == {"scheduler", "worker"}


def test_every_secret_is_required_and_has_no_default():
    settings = [
        setting for service in SERVICES.values() for setting in service.get("environment", {}).items()
    ]
    secrets = [value for name, value in settings if re.search("PASSWORD|TOKEN", name)]
    assert len(secrets) == 5
    assert all(re.fullmatch(r"\$\{\w+:\?[^}]+}", value) for value in secrets)


@pytest.fixture
def guarded_mongo(tmp_path):
    """The address of an empty MongoDB that asks for passwords."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    mongod = conda_environment("mongodb", [f"mongodb {RELEASE_SERIES}.*"], silent) / "bin" / "mongod"
    (tmp_path / "data").mkdir()
    options = [*SERVICES["mongo"]["command"][1:], f"--dbpath={tmp_path / 'data'}", f"--port={port}"]
    with subprocess.Popen([mongod, *options, "--nounixsocket"], stdout=subprocess.DEVNULL) as process:
        yield f"127.0.0.1:{port}"
        process.kill()


def test_the_apps_user_can_keep_a_store_and_nothing_else(guarded_mongo, spawn, pets, tmp_path):
    script = SHELL + (ROOT / "mongo-init" / "create-user.js").read_text()
    login = {"SQLSIGHT_MONGODB_PASSWORD": PASSWORD}
    name, user = json.loads(subprocess.check_output(["node", "--eval", script], env=os.environ | login))
    with MongoClient(guarded_mongo, serverSelectionTimeoutMS=120_000) as first:
        first.admin.command("createUser", "root", pwd="root's own", roles=["root"])
    with MongoClient(guarded_mongo, username="root", password="root's own") as root:
        root[name].command("createUser", user.pop("user"), **user)

    url = SERVICES["app"]["environment"]["SQLSIGHT_MONGODB_URL"].replace("@mongo/", f"@{guarded_mongo}/")
    login |= {"SQLSIGHT_MONGODB_URL": url, "SQLSIGHT_HOME": str(tmp_path / "home")}
    importing = spawn("-m", "sqlsight", "import", pets.dataset, pets.mixed, "--name=pets", **login)
    assert importing.wait() == 0, importing.communicate()
    with MongoClient(url, password=PASSWORD) as app:
        assert app.get_default_database().datasets.distinct("name") == ["pets"]
        with pytest.raises(OperationFailure, match="not authorized"):
            app.admin.system.users.find_one()
