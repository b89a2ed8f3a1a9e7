"""TAPAS, which picks cells of the table and an aggregate to apply to them."""

import json
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from math import fsum, isfinite
from time import perf_counter
from typing import Any

import pandas as pd
import torch
from transformers import TapasForQuestionAnswering, TapasTokenizer

from sqlsight.models.adapters.checkpoint import Checkpoint, LocalModel, check_fit
from sqlsight.models.adapters.table_answers import answer_text, text_rows
from sqlsight.models.exchange import Reply, Request, TooLargeError, UnsuitableError

_AGGREGATES = {0: "NONE", 1: "SUM", 2: "AVERAGE", 3: "COUNT"}


class Tapas(LocalModel):
    reads_tables = True

    @staticmethod
    def suits(checkpoint: Checkpoint) -> bool:
        return bool(checkpoint.config.model_type == "tapas")

    @cached_property
    def tokenizer(self) -> Any:
        return self.checkpoint.tokenizer(TapasTokenizer)

    @cached_property
    def network(self) -> Any:
        return self.checkpoint.network(TapasForQuestionAnswering)

    def reply(self, request: Request) -> Reply:
        subject, grid = request.subject, request.subject.tables.grid
        cells = text_rows(grid)
        inputs, network = self._encode(subject.question, grid.columns, cells), self.network
        started = perf_counter()
        with torch.no_grad():
            output = network(**{name: tensor.to(network.device) for name, tensor in inputs.items()})
        logits = [it.float().cpu() for it in (output.logits, output.logits_aggregation) if it is not None]
        [picked], *choice = self.tokenizer.convert_logits_to_predictions(inputs, *logits)
        labels = network.config.aggregation_labels or _AGGREGATES
        aggregate = labels[choice[0][0]] if choice else "NONE"
        rows = [[cells[row][column] for row, column in each] for _, each in groupby(picked, lambda at: at[0])]
        return Reply(
            json.dumps({"aggregate": aggregate, "cells": rows}, ensure_ascii=False),
            perf_counter() - started,
            prompt_tokens=inputs["input_ids"].shape[1],
            answer=answer_text(aggregated(rows, aggregate), subject.type),
        )

    def _encode(self, question: str, columns: Sequence[str], cells: list[list[str]]) -> Any:
        config, tokenizer = self.checkpoint.config, self.tokenizer
        if not cells:
            raise UnsuitableError("TAPAS cannot read a table without rows")
        # The network folds any further rows and columns into its last, without a word.
        most_rows, most_columns = config.max_num_rows - 1, config.max_num_columns - 1
        if len(cells) > most_rows or len(columns) > most_columns:
            raise TooLargeError(
                f"the table has {len(cells):,} rows and {len(columns):,} columns, "
                f"and the model takes {most_rows} and {most_columns}"
            )
        texts = [question, *columns, *(cell for row in cells for cell in row)]
        tokens = 2 + sum(len(tokenizer.tokenize(text)) for text in texts)
        check_fit(tokens, self.checkpoint.context(tokenizer))
        table = pd.DataFrame(cells, columns=list(columns), dtype=object)
        return tokenizer(table=table, queries=question, truncation=False, return_tensors="pt", verbose=False)


def aggregated(rows: list[list[str]], aggregate: str) -> Sequence[Sequence[object]]:
    """Cells that cannot be added up are left as they are."""
    cells = [cell for row in rows for cell in row]
    if aggregate == "COUNT":
        return [[len(cells)]]
    try:
        numbers = [float(cell.replace(",", "")) for cell in cells if cell]
    except ValueError:
        return rows
    if aggregate == "NONE" or not numbers or not all(map(isfinite, numbers)):
        return rows
    value = fsum(numbers) / (len(numbers) if aggregate == "AVERAGE" else 1)
    return [[int(value) if value.is_integer() else value]]
