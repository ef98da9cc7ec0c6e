"""An owner's definition of a phrase comes before anything that nldb would make of its words."""

from __future__ import annotations

import datetime as dt

from nldb.language.meanings import Comparator, Degree
from nldb.language.senses import Sense
from nldb.ranking.interpreter import Candidate, Discourse, Interpretation, Interpreter
from nldb.responder import Responder

# Verbs, and values of one word, are too often also words for something else.
_DEFINED = ("ENTITY", "ATTRIBUTE", "FIGURE", "FLAG")
WHOLE_NAME = 0.9  # the strength of a sense


def heeding_definitions(responder: Responder) -> Responder:
    responder.interpreter = _Heeding(responder.lexicon, responder.interpreter.weights)
    return responder


class _Heeding(Interpreter):
    def interpret(
        self, question: str, today: dt.date, discourse: Discourse | None = None
    ) -> Interpretation:
        found = super().interpret(question, today, discourse)
        if not self.lexicon.taught and not self.lexicon.adjectives:
            return found
        senses = (sense for over_word in found.lattice.covering for sense in over_word)
        phrases: dict[tuple[int, int], list[object]] = {}
        for sense in senses:
            if _is_binding(sense) or self._is_graded(sense):
                phrases.setdefault((sense.start, sense.end), []).append(sense.meaning)
        found.candidates = [
            candidate
            for candidate in found.candidates
            if all(_heeds(candidate, *span, meanings) for span, meanings in phrases.items())
        ]
        return found

    def _is_graded(self, sense: Sense) -> bool:
        """ "Most affordable" is the taught end of a scale, and never the most price."""
        degree = sense.meaning.degree if isinstance(sense.meaning, Comparator) else sense.meaning
        is_taught = isinstance(degree, Degree) and degree.adjective in self.lexicon.adjectives
        return is_taught and sense.end - sense.start > 1 and sense.tag == "graded"


def _is_binding(sense: Sense) -> bool:
    is_long = sense.end - sense.start > 1 and sense.terminal != "VERB"
    return "taught" in sense.features and (sense.terminal in _DEFINED or is_long)


def _heeds(candidate: Candidate, start: int, end: int, meanings: list[object]) -> bool:
    """Whether a reading takes the phrase as taught, in a longer name, or as a repetition."""
    over = [sense for sense in candidate.senses if sense.start < end and start < sense.end]
    if not over:
        is_repeated = any(sense.meaning in meanings for sense in candidate.senses)
        return is_repeated or start in candidate.unexplained
    return any(
        ("taught" in sense.features and (sense.start, sense.end) == (start, end))
        or sense.meaning in meanings
        or _outreaches(sense, start, end)
        for sense in over
    )


def _outreaches(sense: Sense, start: int, end: int) -> bool:
    is_whole = sense.target is not None or (sense.start <= start and end <= sense.end)
    return is_whole and sense.strength >= WHOLE_NAME and (sense.start < start or end < sense.end)
