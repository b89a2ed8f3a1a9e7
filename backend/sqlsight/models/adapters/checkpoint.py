"""A transformers model in a folder or on the Hugging Face hub. Its own code is never run."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig
from transformers.models.auto.tokenization_auto import get_tokenizer_config
from transformers.utils import logging

from sqlsight.errors import InputError, SetupError
from sqlsight.models.exchange import Model, TooLargeError
from sqlsight.models.settings import ModelSettings

_UNSTATED_LENGTH = 10**9
_MODEL_FILES = {".safetensors", ".bin", ".model"}


class Checkpoint:
    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        folder = Path(settings.label).expanduser()
        if not folder.is_dir() and settings.label.startswith(("/", ".", "~")):
            raise InputError(f"{settings.label} is not a folder. Name the one that holds config.json.")
        self.name = str(folder) if folder.is_dir() else settings.label
        with self._loading():
            self.config = AutoConfig.from_pretrained(self.name, trust_remote_code=False)
            self.tokenizer_config = get_tokenizer_config(self.name)
        self.identity: object = self.name
        if folder.is_dir():
            # Training writes new weights into the same folder.
            files = sorted(file for file in folder.iterdir() if file.suffix in _MODEL_FILES)
            self.identity = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]

    def tokenizer(self, loader: Any) -> Any:
        with self._loading():
            return loader.from_pretrained(self.name, trust_remote_code=False)

    def network(self, loader: Any) -> Any:
        device = torch.accelerator.current_accelerator(check_available=True)
        with self._loading():
            # Most CPUs are many times slower at half precision.
            dtype = "auto" if device else torch.float32
            network = loader.from_pretrained(self.name, dtype=dtype, trust_remote_code=False)
            return network.to(device or "cpu").eval()

    def context(self, tokenizer: Any) -> int:
        """How many tokens the model can take."""
        stated = getattr(self.config.get_text_config(), "max_position_embeddings", None)
        return int(self.settings.context or stated or min(tokenizer.model_max_length, _UNSTATED_LENGTH))

    @contextmanager
    def _loading(self) -> Iterator[None]:
        # Its bars would fight with ours.
        logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            yield
        except Exception as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            raise SetupError(f"{self.settings.label} cannot be loaded: {cause}.") from None


class LocalModel(Model):
    """Weights load at the first question, so a finished or refused run never waits for them."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint, self.identity = checkpoint, checkpoint.identity

    @staticmethod
    def suits(checkpoint: Checkpoint) -> bool:
        raise NotImplementedError


def check_fit(tokens: int, room: int) -> None:
    if tokens > room:
        raise TooLargeError(f"the input has {tokens:,} tokens, and the model has room for {room:,}")
