"""Saying what was not understood."""

from __future__ import annotations

from nldb.english.literals import quoted
from nldb.english.phrase import listed

UNCLEAR_CHOICE = "I cannot tell which you mean."
TOO_INVOLVED = "That question is too involved for me: try asking it in parts."
NO_FORECASTS = "I can show what the database holds, but cannot explain, judge or predict."


def not_understood(phrases: list[str]) -> str:
    return f"I don't know {listed([quoted(phrase) for phrase in phrases], 'or')} here"


def not_stored(name: str, nearest: list[str]) -> str:
    sentence = f"I can't find {quoted(name)} in this database"
    if not nearest:
        return f"{sentence}."
    verb = "is" if len(nearest) == 1 else "are"
    return f"{sentence}; the nearest {verb} {listed([quoted(value) for value in nearest])}."


def no_antecedent(pronoun: str) -> str:
    return f"I don't know what {quoted(pronoun)} refers to: nothing earlier fits it."


def question_back(restatements: list[str], unknown: list[str]) -> str:
    opening = f"{not_understood(unknown)}; did" if unknown else "Did"
    if len(restatements) == 1:
        return f"{opening} you mean {restatements[0]}?"
    options = [f"({number}) {text}" for number, text in enumerate(restatements, 1)]
    return f"{opening} you mean {'; '.join(options[:-1])}; or {options[-1]}?"


def unsettled_dates(column: str) -> str:
    return (
        f"The dates in {column} could be day/month or month/day, and none of them settles it,"
        " so I can only go by their year."
    )


def kept_by_period(table: str, period: str) -> str:
    return f"Each {table} is for a whole {period}, so I cannot add up a part of one."


def only_reads(verb: str) -> str:
    return f"nldb only reads: it cannot {verb} anything."
