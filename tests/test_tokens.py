from random import Random

import pytest

from nldb.language.tokens import Token, tokenize

ONE_TOKEN = """
    1,200.50 1.5k -5 .5 3rd 1990s '90s 2024-03-15 03/04/2024 15.03.2024 15:06:20
    2024-03-15T10:00:00Z ann.lee+x@example.com @example.com example.com https://example.org/a?b=1
    INV-10842 A340-300 K2 12A 0042 2021-2023 o'reilly Gonçalves 東京 हिन्दी
    , . ? ! ; : ( ) # $ € £ % & = < > <= >= != <>
"""


def words(question):
    return [token.word for token in tokenize(question)]


@pytest.mark.parametrize("text", ONE_TOKEN.split())
def test_stays_whole(text):
    assert tokenize(text) == [Token(text, text.casefold(), 0, len(text))]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("don't dont DON\u2019T", "do not do not do not"),
        ("won't can't cannot", "will not can not can not"),
        ("what's whats we've they're", "what 's what 's we have they are"),
        ("were well id its", "were well id its"),
        ("customers' orders and suppliers' names", "customers 's orders and suppliers 's names"),
        ("O'Reilly's K2's U.S.'s", "o'reilly 's k2 's u.s 's"),
        ("10km 80km/h 3pm 30-day top-10", "10 km 80 km h 3 pm 30 day top 10"),
        ("left-handed ac/dc first_name", "left handed ac dc first name"),
        ("a / b - c * d + e", "a / b - c * d + e"),
        ("Ph.D. U.S. St. Louis", "ph.d u.s st louis"),
        ("John F. Kennedy got an A. List them.", "john f kennedy got an a . list them ."),
        ("no. 5 is no.", "no 5 is no ."),
        ("stock<=5,price>-2.5.", "stock <= 5 , price > -2.5 ."),
        ("1,2,3 and March 15,2024", "1 , 2 , 3 and march 15 , 2024"),
        ("$10-$20 or 10+ or 5%", "$ 10 - $ 20 or 10 + or 5 %"),
        ("2021\u20132023 \u22125 ≥ 3", "2021-2023 -5 >= 3"),
        ("see https://example.org/a.", "see https://example.org/a ."),
        ("the '80s and '90s", "the '80s and '90s"),
        ('12" pans and 14" pans', "12 pans and 14 pans"),
        ('named "Ann', "named ann"),
        ("\ufeffcafe\u0301\r\n", "café"),
        ("", ""),
    ],
)
def test_words(question, expected):
    assert words(question) == expected.split()


@pytest.mark.parametrize(
    "quotes", ["''", '""', "``", "\u2018\u2019", "“”", '“"', "«»", ("``", "''")]
)
@pytest.mark.parametrize("text", ["Chef's Knife, 8", "10 Downing Street", "24 Hours"])
def test_a_quoted_string_is_one_token(quotes, text):
    question = f"named {quotes[0]}{text}{quotes[1]}?"
    _, quoted, mark = tokenize(question)
    assert quoted == Token(text, text.casefold(), 6, len(question) - 1, quoted=True)
    assert mark.word == "?"


def test_empty_quotes_are_a_value():
    assert words("is '' or \"\"") == ["is", "", "or", ""]


def test_any_text_gives_ordered_tokens_that_point_at_it():
    random = Random(1)
    pieces = [
        *"aZsßİ\u017fé19 \t'\"`\u2019“.,-/_@:$<=\0\ud800²٣\u0301",
        "n't",
        "km",
        "www.",
        "dont",
    ]
    for _ in range(3000):
        question = "".join(random.choices(pieces, k=random.randint(1, 14)))
        position = 0
        for token in tokenize(question):
            assert position <= token.start < token.end, question
            typed = question[token.start : token.end]
            assert token.text in typed if token.quoted else token.text == typed
            position = token.end
