"""A choice between values asks for their column: "is Ida full time or part time"."""

from __future__ import annotations

from nldb.domain.model import Attribute
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.senses import Sense, Word, implied_term
from nldb.language.wording import cue_phrases
from nldb.logic.form import Field
from nldb.words.morphology import Degree, degree

_FAINTEST = 0.3  # the strength of a value that is also a word of the grammar, as "single" is
_BETWEEN = cue_phrases("before an alternative")
_OF_MANY = cue_phrases("any of either")
_COMPARING = ("more", "less", "fewer", "than", "either")
_OPEN_ENDS = (["or", "what"], ["or", "something", "else"], ["or", "not"])


def with_choices(words: list[Word], named: list[Sense]) -> list[Sense]:
    marks = Marks(words, named)
    said = marks.said
    opening = int(marks.text(0) == "and")
    if marks.text(opening) not in ("is", "was", "has", "did") or "or" not in said:
        return named
    is_comparison = any(Degree.COMPARATIVE in (degree(text) or ()) for text in said)
    if is_comparison or not {*_OF_MANY, *_COMPARING}.isdisjoint(said):
        return named
    end = len(said) - (said[-1] in ("?", "."))
    last = next((end - len(tail) for tail in _OPEN_ENDS if said[:end][-len(tail) :] == tail), end)
    choices = []
    for column in dict.fromkeys(
        value.target for value in marks.ending(last, "VALUE", strength=_FAINTEST)
    ):
        starts = _starts(marks, last, column)
        # "Did she order tea or coffee" may be answered by a yes, but not "did it pass or fail".
        is_state = marks.text(opening) in ("is", "was") or marks.words[last - 1].part == "verb"
        is_open = said[last:end] == ["or", "not"] and len(starts) == 1
        is_choice = (len(starts) > 1 or is_open) and is_state and starts[-1] > opening + 1
        if is_choice and isinstance(column, Attribute):
            sense = implied_term(starts[-1], end, column, Field(column), "choice", "category")
            sense.features += (BY_RULE, MARKED)
            sense.strength = 0.9
            choices.append(sense)
    first = min((choice.start for choice in choices), default=len(said))
    return [sense for sense in named if sense.start < first] + choices


def _starts(marks: Marks, end: int, column: object) -> list[int]:
    """Where each of a run of one column's values starts, from the last back to the first."""
    starts: list[int] = []
    while values := [
        s for s in marks.ending(end, "VALUE", strength=_FAINTEST) if s.target is column
    ]:
        end = min(value.start for value in values)
        starts.append(end)
        while marks.text(end - 1) in _BETWEEN:
            end -= 1
        if marks.text(end - 1) not in ("or", ","):
            break
        while marks.text(end - 1) in ("or", ","):
            end -= 1
    return starts
