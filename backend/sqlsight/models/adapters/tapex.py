"""TAPEX and OmniTab: BART over a flattened table. transformers 5 has no tokenizer for them."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from transformers import RobertaTokenizer

from sqlsight.models.adapters.checkpoint import Checkpoint
from sqlsight.models.adapters.generative import Seq2Seq
from sqlsight.models.adapters.table_answers import answer_text, text_rows
from sqlsight.models.exchange import Reply, Request
from sqlsight.models.tables import Grid


class Tapex(Seq2Seq):
    reads_tables = True

    @staticmethod
    def suits(checkpoint: Checkpoint) -> bool:
        named = f"{checkpoint.tokenizer_config.get('tokenizer_class')} {checkpoint.name.rpartition('/')[2]}"
        return checkpoint.config.model_type == "bart" and any(
            family in named.lower() for family in ("tapex", "omnitab")
        )

    @cached_property
    def tokenizer(self) -> Any:
        # BART's vocabulary and merges, which are RoBERTa's.
        return self.checkpoint.tokenizer(RobertaTokenizer)

    def reply(self, request: Request) -> Reply:
        subject, grid = request.subject, request.subject.tables.grid
        text = flatten(subject.question, grid)
        reply = self.transform(
            text.lower() if self.checkpoint.tokenizer_config.get("do_lower_case", True) else text
        )
        rows = [[value] for value in read_values(reply.text, grid)]
        return replace(reply, answer=answer_text(rows, subject.type))


def flatten(question: str, grid: Grid) -> str:
    """As these models were trained, except that no cell is shortened and no row dropped."""
    rows = (f"row {number} : {' | '.join(row)}" for number, row in enumerate(text_rows(grid), 1))
    return " ".join([question, f"col : {' | '.join(grid.columns)}", *rows])


def read_values(reply: str, grid: Grid) -> list[str]:
    """The model writes in lower case with commas between values, so the table's own spelling is restored."""
    cells = {cell.lower().strip(): cell for row in reversed(text_rows(grid)) for cell in row}
    pieces = reply.strip().split(", ") if reply.strip() else []
    values = []
    while pieces:
        size = next((size for size in range(len(pieces), 1, -1) if ", ".join(pieces[:size]) in cells), 1)
        value, pieces = ", ".join(pieces[:size]), pieces[size:]
        values.append(cells.get(value, value))
    return values
