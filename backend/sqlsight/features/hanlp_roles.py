"""Roles from a HanLP multi-task model, which labels semantic roles itself."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlsight.errors import SetupError
from sqlsight.features.roles import RoleParser, Roles, shallowest, tree_depths
from sqlsight.progress import Progress

DEFAULT_MODEL = "EN_TOK_LEM_POS_NER_SRL_UDEP_SDP_CON_MODERNBERT_BASE"
_WAY_OUT = (
    "Set SQLSIGHT_HANLP_MODEL to the name or folder of a HanLP multi-task model with the tok, dep and srl "
    "tasks, or use the spacy parser."
)

Arc = tuple[int, str]
"""A token's head, counted from 1 with 0 for the root, and its label."""
Argument = tuple[str, str, int, int]
"""Its text, role, first token and the token after its last."""


def load_parser(progress: Progress) -> RoleParser:
    progress("Loading the HanLP model", 0, None)
    try:
        import hanlp
    except ImportError as error:
        raise SetupError(
            f"The hanlp parser needs sqlsight's hanlp extra ({error}). "
            'Run pip install ".[hanlp]" in the sqlsight folder, or use the spacy parser.'
        ) from error
    name = os.environ.get("SQLSIGHT_HANLP_MODEL") or DEFAULT_MODEL
    try:
        model = hanlp.load(name, verbose=False)
    except Exception as error:  # HanLP passes on whatever its downloader, torch or transformers raised
        cause = str(error).partition("\n")[0].partition(" Check its spelling")[0]
        raise SetupError(f"Could not load the HanLP model {name}. {_WAY_OUT} The cause: {cause}") from error
    # Tasks may carry a standard's name, as srl/pb does, and the ud task includes dep.
    tasks = {task.partition("/")[0].replace("ud", "dep"): task for task in getattr(model, "tasks", ())}
    if missing := sorted({"tok", "dep", "srl"} - tasks.keys()):
        raise SetupError(f"The HanLP model {name} lacks {' and '.join(missing)}. {_WAY_OUT}")
    return partial(_parse, model, [tasks["dep"], tasks["srl"]])


def _parse(model: Any, tasks: list[str], questions: Sequence[str]) -> list[Roles]:
    # HanLP fails on a text in which its tokenizer finds nothing.
    texts = [question if any(map(str.isalnum, question)) else "?" for question in questions]
    parsed = model(texts, tasks=tasks)
    return list(map(_roles, parsed.get_by_prefix("dep"), parsed.get_by_prefix("srl")))


def _roles(arcs: Sequence[Arc], frames: Sequence[Sequence[Argument]]) -> Roles:
    """An argument is as deep as its head, the shallowest of its tokens."""
    depths = tree_depths([head - 1 if head else None for head, _ in arcs])
    dependencies = [(label, depth) for (_, label), depth in zip(arcs, depths, strict=True)]
    semantic = [(role, min(depths[start:end])) for frame in frames for _, role, start, end in frame]
    return shallowest(dependencies + semantic)
