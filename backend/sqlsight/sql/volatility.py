"""Whether a query's result depends on more than its database."""

from sqlsight.sql.lexer import Token

_VOLATILE_CALLS = {"random", "randomblob", "changes", "total_changes", "last_insert_rowid", "sqlite_version"}
_CLOCKS = {"current_date", "current_time", "current_timestamp"}
_TIME_CALLS = {"date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff"}
_TIME_WORDS = {"now", "localtime", "utc", "subsec", "subsecond"}


def is_volatile(tokens: list[Token]) -> bool:
    """By chance, the clock or the time zone."""
    words = [it.unquoted.lower() for it in tokens]
    if any(word in _CLOCKS and it.kind == "word" for word, it in zip(words, tokens, strict=True)):
        return True
    for at, word in enumerate(words[:-1]):
        if tokens[at + 1].text != "(":
            continue
        if word in _VOLATILE_CALLS:
            return True
        # Without a time to work on, these take the present.
        needed = 2 if word == "strftime" else 1
        if word in _TIME_CALLS and (_arguments(tokens[at + 2 :]) < needed or _TIME_WORDS.intersection(words)):
            return True
    return False


def _arguments(tokens: list[Token]) -> int:
    """Their number, from the tokens after a call's opening bracket."""
    depth = commas = 0
    for at, token in enumerate(tokens):
        depth += (token.text == "(") - (token.text == ")")
        if depth < 0:
            return commas + (at > 0)
        commas += depth == 0 and token.text == ","
    return 0
