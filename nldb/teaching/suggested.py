"""Questions to offer: a domain file's examples, and others made up to fit the database."""

from __future__ import annotations

from functools import cached_property
from itertools import islice

from nldb.answer import Status
from nldb.answering.responder import Responder
from nldb.dialogue.context import Context
from nldb.english.examples import Example, candidate_questions
from nldb.ranking.outline import Outline
from nldb.teaching.file import DomainFile
from nldb.teaching.similarity import most_similar

EXAMPLES = 6
SUGGESTED = 3
TRIED = 18


class Examples:
    def __init__(self, file: DomainFile, responder: Responder) -> None:
        self._responder = responder
        self._given = tuple(example.ask.text().strip() for example in file.examples)
        self._tried = dict.fromkeys(self._given, True)  # whether each is answered

    @cached_property
    def working(self) -> tuple[str, ...]:
        wanted = max(EXAMPLES, len(self._given))
        return tuple(islice(filter(self._works, self._possible), wanted))

    def like(self, question: str) -> tuple[str, ...]:
        examples = self._given or self._possible
        similar = most_similar(question, examples, len(examples))
        return tuple(islice(filter(self._works, similar), SUGGESTED))

    @cached_property
    def _possible(self) -> tuple[str, ...]:
        if len(self._given) >= EXAMPLES:
            return self._given
        return (*self._given, *self._made_up)

    @cached_property
    def _made_up(self) -> dict[str, Example]:
        lexicon = self._responder.lexicon
        examples = candidate_questions(lexicon.domain, lexicon.values)
        return {example.question: example for example in islice(examples, TRIED)}

    def _works(self, question: str) -> bool:
        """Whether it is answered, and by the tables and columns that it was made from."""
        if question not in self._tried:
            response = self._responder.respond(question, Context(), run=False)
            self._tried[question] = response.answer.status is Status.ANSWERED and set(
                self._made_up[question].parts
            ).issubset(Outline(response.candidates[0].core, self._responder.lexicon).parts)
        return self._tried[question]
