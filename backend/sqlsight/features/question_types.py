"""The seven kinds of question, told apart by the words that open the request."""

import re
from typing import Literal, get_args

QuestionType = Literal["what", "which", "how", "who", "when or where", "command", "other"]
QUESTION_TYPES: tuple[QuestionType, ...] = get_args(QuestionType)

_ASKING_WORDS: dict[str, QuestionType] = {
    "what": "what",
    "whats": "what",
    "which": "which",
    "how": "how",
    "who": "who",
    "whom": "who",
    "whose": "who",
    "when": "when or where",
    "where": "when or where",
}
_ASKING = "|".join(_ASKING_WORDS)
_COMMANDS = (
    "calculate|compare|compute|describe|determine|display|enumerate|fetch|find|get|give|identify|indicate|"
    "mention|pick|print|provide|retrieve|return|select|show|specify|summari[sz]e|tell|write"
)
_COMMANDS_OR_NOUNS = (
    "add|arrange|check|count|filter|group|include|join|keep|limit|list|name|order|rank|report|sort|state|sum"
)
_PREPOSITIONS = "about|at|between|by|during|for|from|in|of|on|since|to|under|until|with|within"
_FILLERS = (
    "please|kindly|also|now|just|only|then|so|but|ok|okay|(?:can|could|would|will) (?:you|u)|help me|"
    "i (?:want|need|would like|d like) you to"
)

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+|\n")
_CLAUSE_END = re.compile(r"[,;:]| [-\u2013\u2014] ")
_QUOTED = re.compile(r"(?<!\w)(?:\"[^\"]{0,200}\"|'[^']{0,200}'|\u201c[^\u201d]{0,200}\u201d)(?=.)")
_OPENING = re.compile(
    rf"(?:(?:{_FILLERS}) )*(?:(?:(?:{_PREPOSITIONS}) )?(?P<asks>{_ASKING})"
    rf"|(?:{_COMMANDS})|(?P<noun>{_COMMANDS_OR_NOUNS})(?! of\b)|i (?:want|need|would like|d like))\b"
)
_YES_OR_NO = re.compile(r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)\b")
# Away from the start of a clause, "who", "where" and most uses of "which" only describe a noun.
_WITHIN = re.compile(
    rf"\b(?:(?P<asks>what|how)|(?P<which>which)(?= \w+$)"
    rf"|(?:{_COMMANDS}|list|count) (?:me|the|all|its|their))\b"
)


def question_type(text: str) -> QuestionType:
    """The first request decides, after any sentence or phrase that sets the scene."""
    sentences = [
        [" ".join(re.findall(r"\w+", clause)) for clause in _CLAUSE_END.split(sentence)]
        for sentence in _SENTENCE_END.split(_QUOTED.sub("it", text[:2000].strip().lower()))
    ]
    for clauses in sentences:
        if kind := _opening_request(clauses):
            return kind
    for clauses in sentences:
        sentence = " ".join(clauses)
        if not _YES_OR_NO.match(sentence) and (request := _WITHIN.search(sentence)):
            return _ASKING_WORDS.get(request["asks"] or request["which"], "command")
    return "other"


def _opening_request(clauses: list[str]) -> QuestionType | None:
    doubtful: QuestionType | None = None
    for position, clause in enumerate(clauses):
        if not (opening := _OPENING.match(clause.removeprefix("and ") if position == 0 else clause)):
            continue
        kind = _ASKING_WORDS.get(opening["asks"], "command")
        if kind == "when or where":
            # "When the year is 2014, how many...": a condition, since no verb follows at once.
            certain = bool(_YES_OR_NO.match(clause[opening.end() :].lstrip()))
        else:
            # "Of the cars, which are all red, what...": a later clause may still hold the request.
            certain = position == 0 or not (kind in ("which", "who") or opening["noun"])
        if certain:
            return kind
        doubtful = doubtful or kind
    return doubtful
