"""Alike by meaning, as a sentence model reads it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from sqlsight.errors import SetupError
from sqlsight.features.embedding import Vectors
from sqlsight.progress import Progress

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
MOST_TOKENS = 256
BATCH_SIZE = 64


def vectors(questions: Sequence[str], progress: Progress) -> Vectors:
    progress("Loading the sentence model", 0, None)
    tokenizer, network = _load()
    found = np.empty((len(questions), network.config.hidden_size), np.float32)
    # A batch of like lengths needs little padding.
    order = np.argsort([len(question) for question in questions], kind="stable")
    for start in range(0, len(order), BATCH_SIZE):
        progress("Reading the questions", start, len(order))
        rows = order[start : start + BATCH_SIZE]
        texts = [questions[row] for row in rows]
        batch = tokenizer(texts, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
        with torch.inference_mode():
            tokens = network(**batch).last_hidden_state * batch["attention_mask"][..., None]
            found[rows] = torch.nn.functional.normalize(tokens.sum(dim=1)).numpy()
    return found


def _load() -> tuple[Any, Any]:
    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        return AutoTokenizer.from_pretrained(MODEL), AutoModel.from_pretrained(MODEL)
    except OSError as error:
        raise SetupError(
            f"{MODEL} could not be downloaded from the Hugging Face hub. Check the network, and try again."
        ) from error
