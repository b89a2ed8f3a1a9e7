"""Roles from spaCy, which has no semantic role labeller: those are read off the dependencies."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token
from thinc.api import use_ops
from threadpoolctl import ThreadpoolController

from sqlsight.downloads import conda_environment
from sqlsight.errors import SetupError
from sqlsight.features.roles import RoleParser, Roles, shallowest, tree_depths
from sqlsight.progress import Progress

MODEL_PACKAGE = "spacy-model-en_core_web_sm 3.8.*"
_UNUSED = ("tagger", "senter", "attribute_ruler", "lemmatizer", "ner")

# PropBank's names, as HanLP uses.
_ARGUMENTS = {
    "nsubj": "ARG0",
    "csubj": "ARG0",
    "agent": "ARG0",
    "nsubjpass": "ARG1",
    "csubjpass": "ARG1",
    "dobj": "ARG1",
    "ccomp": "ARG1",
    "xcomp": "ARG1",
    "attr": "ARG2",
    "acomp": "ARG2",
    "dative": "ARG2",
    "oprd": "ARG2",
}
_MODIFIERS = {"neg": "ARGM-NEG", "advcl": "ARGM-ADV", "advmod": "ARGM-MNR", "npadvmod": "ARGM-TMP"}
_MODIFIER_WORDS = {
    **dict.fromkeys(["when", "before", "after", "during", "since", "until", "ever"], "ARGM-TMP"),
    **dict.fromkeys(["where", "in", "at", "on", "near"], "ARGM-LOC"),
    **dict.fromkeys(["from", "to", "into"], "ARGM-DIR"),
    **dict.fromkeys(["why", "because"], "ARGM-CAU"),
    **dict.fromkeys(["by", "with"], "ARGM-MNR"),
}
_MODALS = {"can", "could", "may", "might", "must", "shall", "should", "will", "would"}


def load_parser(progress: Progress) -> RoleParser:
    prefix = conda_environment("spacy-model", [MODEL_PACKAGE], progress, with_dependencies=False)
    pipeline = _pipeline(prefix)
    libraries = ThreadpoolController()

    def parse(questions: Sequence[str]) -> list[Roles]:
        # The products are small: further threads would mostly spin, waiting for the next.
        with libraries.limit(limits=1):
            return [_roles(parsed) for parsed in pipeline.pipe(questions)]

    return parse


@cache
def _pipeline(prefix: Path) -> Language:
    try:
        (config,) = prefix.glob("site-packages/en_core_web_sm/*/config.cfg")
        # NumPy's own matrix products are twice as fast as those that spaCy brings.
        with use_ops("numpy", use_blis=False):
            return spacy.load(config.parent, exclude=_UNUSED)
    except (OSError, ValueError) as error:
        raise SetupError(f"The spaCy model is damaged. Delete {prefix} to download it again.") from error


def _roles(question: Doc) -> Roles:
    depths = tree_depths([None if token.head.i == token.i else token.head.i for token in question])
    dependencies = [(token.dep_.lower(), token) for token in question]
    semantic = [role for token in question for role in _frame(token)]
    return shallowest((label, depths[token.i]) for label, token in dependencies + semantic)


def _frame(token: Token) -> Iterator[tuple[str, Token]]:
    """A token with a subject, object or complement is a predicate; its dependents fill its roles."""
    dependents = [(child.dep_, child) for child in token.children]
    relations = {relation for relation, _ in dependents}
    if relations.isdisjoint(_ARGUMENTS):
        return
    yield "PRED", token
    is_copula = not relations.isdisjoint({"attr", "acomp"})
    for relation, child in dependents:
        if relation == "nsubj" and is_copula:
            yield "ARG1", child  # "X is Y" has no agent
        elif relation in _ARGUMENTS:
            yield _ARGUMENTS[relation], child
        elif relation == "aux" and child.lower_ in _MODALS:
            yield "ARGM-MOD", child
        elif relation in ("prep", "advmod") and child.lower_ in _MODIFIER_WORDS:
            yield _MODIFIER_WORDS[child.lower_], child
        elif relation in _MODIFIERS:
            yield _MODIFIERS[relation], child
