"""Trains a HanLP tok + dep + srl model that knows a few sentences by heart, with no network.

Run as `python tiny_hanlp.py FOLDER`; the model is saved in FOLDER/model.
"""

import json
import sys
from pathlib import Path

import torch
import transformers
from hanlp.common.dataset import SortingSamplerBuilder
from hanlp.components.mtl.multi_task_learning import MultiTaskLearning
from hanlp.components.mtl.tasks.dep import BiaffineDependencyParsing
from hanlp.components.mtl.tasks.srl.bio_srl import SpanBIOSemanticRoleLabeling
from hanlp.components.mtl.tasks.tok.tag_tok import TaggingTokenization
from hanlp.layers.embeddings.contextual_word_embedding import ContextualWordEmbedding

# Each token's word, head and label; then each argument's predicate, first token, last token and role.
SENTENCES = [
    (
        [("list", 0, "root"), ("the", 3, "det"), ("singers", 1, "obj")],
        [(0, 1, 2, "ARG1")],
    ),
    (
        [("who", 2, "nsubj"), ("owns", 0, "root"), ("red", 4, "amod"), ("cars", 2, "obj")],
        [(1, 0, 0, "ARG0"), (1, 2, 3, "ARG1")],
    ),
]


def write_encoder(folder):
    words = sorted({word for tokens, _ in SENTENCES for word, _, _ in tokens})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    transformers.BertModel(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(vocabulary))


def write_examples(folder):
    tok, dep, srl = [], [], []
    for tokens, arguments in SENTENCES * 8:
        words = [word for word, _, _ in tokens]
        tok.append(" ".join(words))
        for number, (word, head, label) in enumerate(tokens, 1):
            dep.append(f"{number}\t{word}\t_\t_\t_\t_\t{head}\t{label}\t_\t_")
        dep.append("")
        srl.append(json.dumps({"sentences": [words], "srl": [arguments]}))
    for name, lines in {"tok.txt": tok, "dep.conllx": dep, "srl.jsonlines": srl}.items():
        (folder / name).write_text("\n".join(lines) + "\n")


def train(folder):
    def data(name):
        return [str(folder / name)] * 3 + [SortingSamplerBuilder(batch_size=8)]

    torch.set_num_threads(1)
    torch.manual_seed(0)
    write_encoder(folder / "encoder")
    write_examples(folder)
    # HanLP's trainer still looks for it where transformers used to keep it.
    transformers.optimization.AdamW = torch.optim.AdamW
    tasks = {
        "tok": TaggingTokenization(*data("tok.txt"), lr=1e-2),
        "dep": BiaffineDependencyParsing(
            *data("dep.conllx"),
            lr=1e-2,
            dependencies="tok",
            punct=True,
            n_mlp_arc=16,
            n_mlp_rel=16,
            mlp_dropout=0,
        ),
        "srl": SpanBIOSemanticRoleLabeling(
            *data("srl.jsonlines"), lr=1e-2, dependencies="tok", n_mlp_rel=16, mlp_dropout=0
        ),
    }
    encoder = ContextualWordEmbedding(
        "token", str(folder / "encoder"), average_subwords=True, max_sequence_length=128
    )
    MultiTaskLearning().fit(
        encoder, tasks, str(folder / "model"), epochs=15, patience=15, lr=1e-2, encoder_lr=1e-2, seed=1
    )


if __name__ == "__main__":
    train(Path(sys.argv[1]))
