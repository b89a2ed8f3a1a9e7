from hypothesis import given
from hypothesis import strategies as st

from sqlsight.sql.lexer import join_split_operators, tokenize


def test_tokens():
    sql = "SELECT t1.\"a \"\"b\", [c d], 'it''s' /* x */, 1.5e3, 2nd -- y\n<>x'00' 'open"
    assert [(token.kind, token.unquoted) for token in tokenize(sql) if token.text != ","] == [
        ("word", "SELECT"),
        ("word", "t1"),
        ("symbol", "."),
        ("quoted", 'a "b'),
        ("quoted", "c d"),
        ("string", "it's"),
        ("number", "1.5e3"),
        ("word", "2nd"),
        ("symbol", "<>"),
        ("blob", "x'00'"),
        ("string", "open"),
    ]


@given(st.text(alphabet="ax1.e'\"`[] \n;<=é"))
def test_nothing_but_white_space_is_lost(text):
    tokens = tokenize(text)
    assert all(text[token.start : token.end] == token.text for token in tokens)
    assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())


def test_split_operators_are_joined_outside_strings():
    assert join_split_operators("a ! = '> =' AND b >  = 1") == "a != '> =' AND b >= 1"
