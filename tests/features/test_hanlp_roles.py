import json
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from sqlsight.errors import SetupError
from sqlsight.features.extraction import extract_features
from sqlsight.features.hanlp_roles import load_parser
from sqlsight.features.projection import project
from sqlsight.progress import silent

needs_hanlp = pytest.mark.skipif(not find_spec("hanlp"), reason="needs the hanlp extra")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hanlp")
    subprocess.run([sys.executable, Path(__file__).with_name("tiny_hanlp.py"), folder], check=True)
    return folder / "model"


@pytest.fixture
def model(trained, tmp_path, monkeypatch):
    folder = shutil.copytree(trained, tmp_path / "model")
    monkeypatch.setenv("SQLSIGHT_HANLP_MODEL", str(folder))
    return folder


@needs_hanlp
def test_dependencies_and_semantic_roles_come_from_the_model(model):
    assert load_parser(silent)(["who owns red cars", "list the singers"]) == [
        {"root": 1, "nsubj": 2, "obj": 2, "amod": 3, "PRED": 1, "ARG0": 2, "ARG1": 2},
        {"root": 1, "obj": 2, "det": 3, "PRED": 1, "ARG1": 2},
    ]


@needs_hanlp
def test_awkward_questions_get_a_point_each(model):
    questions = ["who owns red cars", "", "\u200b", "有多少歌手", "red cars, " * 500]
    points = project(extract_features(questions, parser="hanlp"))
    assert points.shape == (5, 2)
    assert (abs(points) < 2).all()


@needs_hanlp
def test_a_model_without_semantic_roles_is_refused(model):
    config = json.loads((model / "config.json").read_text())
    config["task_names"].remove("srl")
    del config["srl"]
    (model / "config.json").write_text(json.dumps(config))
    with pytest.raises(SetupError, match="lacks srl"):
        load_parser(silent)


@needs_hanlp
def test_a_missing_model_names_the_setting(tmp_path, monkeypatch):
    monkeypatch.setenv("SQLSIGHT_HANLP_MODEL", str(tmp_path / "absent"))
    with pytest.raises(SetupError, match=r"absent\. Set SQLSIGHT_HANLP_MODEL"):
        extract_features(["Who sings?"], parser="hanlp")


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "hanlp", None)
    with pytest.raises(SetupError, match=r"pip install .*\[hanlp\]"):
        extract_features(["Who sings?"], parser="hanlp")
