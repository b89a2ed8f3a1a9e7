"""Local models that write text: chat, plain causal and sequence-to-sequence. All decode greedily."""

from functools import cached_property
from time import perf_counter
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer, GenerationConfig

from sqlsight.models.adapters.checkpoint import Checkpoint, LocalModel, check_fit
from sqlsight.models.exchange import Reply, Request

DEFAULT_MAX_TOKENS = 512
_SHORTEST_REPLY_ROOM = 64
_PLACEHOLDER = "\x00prompt\x00"
# A model that is not tuned for chat goes on to invent further questions.
_NEXT_QUESTION = "\nQuestion:"
_KEPT_SETTINGS = (
    "bos_token_id",
    "eos_token_id",
    "pad_token_id",
    "decoder_start_token_id",
    "forced_bos_token_id",
    "suppress_tokens",
)


class Generative(LocalModel):
    loader: Any

    @cached_property
    def tokenizer(self) -> Any:
        return self.checkpoint.tokenizer(AutoTokenizer)

    @cached_property
    def network(self) -> Any:
        """Of its own settings for generating, only those that name tokens are kept.

        The rest suit prose: BART's ban on repeating three tokens, for one, garbles SQL and lists.
        """
        network = self.checkpoint.network(self.loader)
        kept = {name: getattr(network.generation_config, name) for name in _KEPT_SETTINGS}
        network.generation_config = GenerationConfig(**kept)  # type: ignore[no-untyped-call]
        return network

    @property
    def max_tokens(self) -> int:
        return self.checkpoint.settings.max_tokens or DEFAULT_MAX_TOKENS

    def encode(self, text: str, *, framed: bool = True) -> list[int]:
        """A cell that spells a control token stays text."""
        return list(
            self.tokenizer.encode(text, add_special_tokens=framed, split_special_tokens=True, verbose=False)
        )

    def generate(self, prompt: list[int], most: int, skip: int, stop: str | None = None) -> Reply:
        """`skip` is how many tokens of the output are not the model's own."""
        network = self.network
        config = network.generation_config
        endings = config.eos_token_id if isinstance(config.eos_token_id, list) else [config.eos_token_id]
        padding = endings[0] if config.pad_token_id is None else config.pad_token_id
        config.update(max_new_tokens=most, pad_token_id=padding)
        started = perf_counter()
        inputs = torch.tensor([prompt], device=network.device)
        stopping = {"stop_strings": stop, "tokenizer": self.tokenizer} if stop else {}
        output = network.generate(inputs, attention_mask=torch.ones_like(inputs), **stopping)
        written = output[0, skip:].tolist()
        text = self.tokenizer.decode(written, skip_special_tokens=True, clean_up_tokenization_spaces=False)
        text, stopped, _ = text.partition(stop) if stop else (text, "", "")
        truncated = len(written) >= most and written[-1] not in endings and not stopped
        return Reply(text, perf_counter() - started, len(prompt), len(written), truncated)


class Causal(Generative):
    loader = AutoModelForCausalLM

    @staticmethod
    def suits(checkpoint: Checkpoint) -> bool:
        return True

    def reply(self, request: Request) -> Reply:
        chat = bool(self.tokenizer.chat_template)
        prompt = self.encode_chat(request.text) if chat else self.encode(request.text)
        context = self.checkpoint.context(self.tokenizer)
        check_fit(len(prompt), context - min(self.max_tokens, _SHORTEST_REPLY_ROOM))
        most = min(self.max_tokens, context - len(prompt))
        return self.generate(prompt, most, len(prompt), None if chat else _NEXT_QUESTION)

    def encode_chat(self, text: str) -> list[int]:
        def framed(content: str) -> str:
            messages = [{"role": "user", "content": content}]
            return str(
                self.tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
            )

        def with_controls(text: str) -> list[int]:
            return list(self.tokenizer.encode(text, add_special_tokens=False, verbose=False))

        own = self.encode(text, framed=False)
        if own == with_controls(text):
            # In one piece where it is safe, since tokens may span the joins.
            return with_controls(framed(text))
        before, _, after = framed(_PLACEHOLDER).partition(_PLACEHOLDER)
        return with_controls(before) + own + with_controls(after)


class Seq2Seq(Generative):
    loader = AutoModelForSeq2SeqLM

    @staticmethod
    def suits(checkpoint: Checkpoint) -> bool:
        return bool(checkpoint.config.is_encoder_decoder)

    def reply(self, request: Request) -> Reply:
        return self.transform(request.text)

    def transform(self, text: str) -> Reply:
        prompt, context = self.encode(text), self.checkpoint.context(self.tokenizer)
        check_fit(len(prompt), context)
        return self.generate(prompt, min(self.max_tokens, context - 1), skip=1)
