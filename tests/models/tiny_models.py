"""Tiny models of the real architectures, saved as their makers save them and taught one answer each."""

import json

import pandas as pd
import torch
import transformers as hf
from tokenizers import ByteLevelBPETokenizer


def _teach(network, steps, **example):
    optimiser = torch.optim.Adam(network.parameters(), lr=0.01)
    for _ in range(steps):
        optimiser.zero_grad()
        network(**example).loss.backward()
        optimiser.step()


def _byte_pairs(folder, text):
    folder.mkdir()
    pairs = ByteLevelBPETokenizer()
    pairs.train_from_iterator(
        [text],
        min_frequency=1,
        special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"],
        show_progress=False,
    )
    pairs.save_model(str(folder))
    return pairs


def save_tapex(folder, flattened, answer):
    torch.manual_seed(0)
    pairs = _byte_pairs(folder, f"{flattened} {answer}")
    settings = {"tokenizer_class": "TapexTokenizer", "do_lower_case": True, "add_prefix_space": True}
    (folder / "tokenizer_config.json").write_text(json.dumps(settings | {"max_cell_length": 15}))
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    network = hf.BartForConditionalGeneration(
        hf.BartConfig(
            vocab_size=pairs.get_vocab_size(),
            d_model=32,
            max_position_embeddings=96,
            dropout=0.0,
            **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
        )
    )
    source, target = (torch.tensor([[0, *pairs.encode(f" {text}").ids, 2]]) for text in (flattened, answer))
    _teach(network, 60, input_ids=source, labels=target)
    network.save_pretrained(folder)
    return source.shape[1]


def save_plain_causal(folder, prompt, continuation):
    torch.manual_seed(0)
    pairs = _byte_pairs(folder, prompt + continuation)
    config = hf.GPT2Config(
        vocab_size=pairs.get_vocab_size(), n_embd=32, n_layer=1, n_head=2, bos_token_id=0, eos_token_id=2
    )
    network, text = hf.GPT2LMHeadModel(config).eval(), torch.tensor([pairs.encode(prompt + continuation).ids])
    _teach(network, 60, input_ids=text, labels=text)
    network.save_pretrained(folder)


def save_tapas(folder, table, question, cells, aggregate):
    torch.manual_seed(0)
    folder.mkdir()
    letters = "abcdefghijklmnopqrstuvwxyz0123456789,?"
    words = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        "[EMPTY]",
        *letters,
        *(f"##{it}" for it in letters),
    ]
    (folder / "vocab.txt").write_text("\n".join(words))
    tokenizer = hf.TapasTokenizer(str(folder / "vocab.txt"))
    network = hf.TapasForQuestionAnswering(
        hf.TapasConfig(
            vocab_size=len(words),
            hidden_size=32,
            num_hidden_layers=1,
            num_attention_heads=2,
            intermediate_size=32,
            hidden_dropout_prob=0.0,
            num_aggregation_labels=4,
            use_answer_as_supervision=False,
            aggregation_labels={0: "NONE", 1: "SUM", 2: "AVERAGE", 3: "COUNT"},
        )
    )
    inputs = tokenizer(
        table=pd.DataFrame(table, dtype=object),
        queries=question,
        answer_coordinates=cells,
        answer_text=["" for _ in cells],
        return_tensors="pt",
    )
    _teach(network, 40, **inputs, aggregation_labels=torch.tensor([aggregate]))
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
