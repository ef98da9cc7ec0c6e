"""One turn, from the text of a question to its answer."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any
from zoneinfo import ZoneInfo

from nldb.answer import Answer, Mark, Reading, Status
from nldb.answering.contest import LiveContest
from nldb.answering.emptiness import explain_empty
from nldb.answering.gc_pause import gc_paused
from nldb.answering.glosses import glosses
from nldb.answering.interpreter import Interpretation, Interpreter
from nldb.answering.policy import Decision, decide, rate
from nldb.answering.provisional import asking_if_provisional
from nldb.answering.screening import about_the_database, looks_ahead, refusal_of
from nldb.answering.trials import Trials, are_small, is_blank
from nldb.answering.unsettled import asking_if_unsettled, settling_notes
from nldb.answering.value_notes import value_notes
from nldb.dialogue.context import Context, Turn
from nldb.dialogue.earlier import Earlier
from nldb.dialogue.states import events_in
from nldb.domain.values.index import fold
from nldb.encoder.transformer import trained_encoder
from nldb.english import refusal
from nldb.english.restatement import Restater
from nldb.english.sentence import answer_sentence, result_notes
from nldb.language.chart_request import ChartKind, split_chart_request
from nldb.language.lattice import Lattice
from nldb.language.lexicon import Lexicon
from nldb.language.senses import Weight
from nldb.language.tokens import tokenize
from nldb.language.vocabulary import word_class
from nldb.logic.display import for_display
from nldb.logic.form import Query
from nldb.parsing.chart import TooMuchWorkError
from nldb.ranking.candidate import Candidate
from nldb.ranking.confidence import COMPARED
from nldb.ranking.contest import CONTENDERS
from nldb.ranking.outline import Outline
from nldb.ranking.setting import strangeness
from nldb.ranking.weights import trained_weights
from nldb.sql.compiler import Compiler
from nldb.sql.errors import TooComplexError, UnsupportedForm
from nldb.sql.execution import Result, Runner
from nldb.sql.intact import intact_links


@dataclass
class Response:
    """An answer, with the derivation of each of its readings."""

    answer: Answer
    candidates: list[Candidate]


class Responder:
    def __init__(
        self,
        lexicon: Lexicon,
        compiler: Compiler,
        runner: Runner,
        today: dt.date | None,
        max_rows: int,
    ) -> None:
        self.lexicon, self.compiler, self.runner = lexicon, compiler, runner
        self.fixed_today, self.max_rows = today, max_rows
        self.interpreter = Interpreter(lexicon, trained_weights())
        self.restater = Restater(lexicon.domain, lexicon.verbs)

    @property
    def today(self) -> dt.date:
        zone = self.lexicon.domain.time_zone
        return self.fixed_today or dt.datetime.now(ZoneInfo(zone) if zone else None).date()

    def rows(self, form: Query, limit: int) -> list[tuple[Any, ...]]:
        return self.runner.run(self.compiler.statement(form), limit).rows

    def rows_if_any(self, form: Query, limit: int) -> list[tuple[Any, ...]]:
        """For a form that was put together only to look at something, and may have no SQL."""
        try:
            return self.rows(form, limit)
        except (UnsupportedForm, TooComplexError):
            return []

    def turn(self, taken: Candidate) -> Turn:
        """A reading, as the next question may build on it."""
        events = events_in(taken.chart.lattice.words, taken.senses)
        return Turn(taken.core, self.rows_if_any, events)

    def interpret(self, question: str, context: Context) -> Interpretation:
        """The candidate readings, best first."""
        values = self.lexicon.values
        earlier = Earlier(context, self.lexicon.graph) if context.turns else None
        with gc_paused():
            found = self.interpreter.interpret(question, self.today, earlier)
        if not values.is_complete and values.look_up(list(_possible_values(found))):
            found = self.interpreter.interpret(question, self.today, earlier)
        agreeing = [candidate for candidate in found.candidates if _agrees(candidate, context)]
        found.candidates = agreeing or found.candidates
        return found

    def respond(self, question: str, context: Context, *, run: bool = True) -> Response:
        """Without `run` no reading is run, and an answered question has no rows."""
        if reason := refusal_of(question, self.lexicon, follows=bool(context.turns)):
            return Response(Answer(question, Status.DECLINED, reason), [])
        if described := about_the_database(question, self.lexicon):
            return Response(described, [])
        asked, chart_kind = split_chart_request(question)
        if chart_kind and context.turns and _says_nothing(asked):
            return self._again(question, context.turns[0].form, chart_kind, run)
        try:
            found = self.interpret(asked, context)
        except TooMuchWorkError:
            return Response(Answer(question, Status.DECLINED, refusal.TOO_INVOLVED), [])
        settled, trials = context.settled.get(fold(question)), Trials(self.compiler, self.runner)
        decision, readings = self._decide(found, context, settled, trials if run else None)
        answer = replace(self._answer(question, decision, readings), chart_kind=chart_kind)
        if run and decision.status is Status.ANSWERED:
            try:
                answer = self.run(answer, trials.whole_result(readings[0].form, self.max_rows))
            except TooComplexError:  # the next reading would be an answer to another question
                return Response(Answer(question, Status.DECLINED, refusal.TOO_INVOLVED), [])
            if is_blank(answer.rows) and looks_ahead(found.lattice.words):
                return Response(Answer(question, Status.DECLINED, refusal.NO_FORECASTS), [])
        return Response(answer, decision.candidates)

    def _again(self, question: str, form: Query, chart_kind: ChartKind, run: bool) -> Response:
        """ "As a bar chart": the last answer once more."""
        reading = Reading(for_display(form), 1.0, self.compiler, self.restater, form)
        answer = Answer(question, Status.ANSWERED, "", (reading,), chart_kind=chart_kind)
        return Response(self.run(answer) if run else answer, [])

    def contest(
        self, found: Interpretation, context: Context, trials: Trials | None
    ) -> LiveContest:
        setting = {"words": len(found.lattice.words), "follows": bool(context.turns)}
        return LiveContest(
            found.candidates[:CONTENDERS],
            self._strangeness | setting,
            partial(self._judge, found.lattice.question, context),
            trials if trials and self._are_quick(found.candidates[:COMPARED]) else None,
        )

    def _are_quick(self, candidates: list[Candidate]) -> bool:
        """Trying readings out is worth its time only where each of their queries is quick."""
        if self._is_small:
            return True
        read = {e for found in candidates for e in Outline(found.form, self.lexicon).entities}
        # The few rows of a view, or of a derived table, may be drawn from a big one.
        return are_small(read) and not any(entity.is_view or entity.select for entity in read)

    @cached_property
    def _is_small(self) -> bool:
        return are_small(self.lexicon.domain.entities)

    def _judge(self, question: str, context: Context, candidates: list[Candidate]) -> list[float]:
        restatements = [self.restater.restate(candidate.core) for candidate in candidates]
        return trained_encoder().judge(question, restatements, self.earlier_restatement(context))

    def earlier_restatement(self, context: Context) -> str:
        return self.restater.restate(context.turns[0].form) if context.turns else ""

    def rated(self, found: Interpretation, context: Context) -> list[Candidate]:
        """The readings that differ, likeliest first. Nothing is run."""
        return rate(self.contest(found, context, None))[0] if found.candidates else []

    @cached_property
    def _strangeness(self) -> dict[str, float]:
        return strangeness(self.lexicon.domain)

    def _decide(
        self, found: Interpretation, context: Context, settled: Query | None, trials: Trials | None
    ) -> tuple[Decision, list[Reading]]:
        while True:
            broken = []
            if chosen := [candidate for candidate in found.candidates if candidate.core == settled]:
                decision = Decision(Status.ANSWERED, chosen)
            else:
                contest = self.contest(found, context, trials)
                decision = decide(found.lattice, contest, self.lexicon)
                decision = asking_if_unsettled(decision, found.candidates)
                decision = asking_if_provisional(decision, context)
                broken = [c.form for c in contest.failed() if c not in decision.candidates[:1]]
            readings = [self._reading(candidate) for candidate in decision.candidates]
            untried = (r for r in readings if not (trials and trials.has_run(r.form)))
            broken += [reading.form for reading in untried if not _compiles(reading)]
            if not broken:
                return decision, readings
            found.candidates = [other for other in found.candidates if other.form not in broken]

    def _reading(self, candidate: Candidate) -> Reading:
        return Reading(
            candidate.form, candidate.confidence, self.compiler, self.restater, candidate.core
        )

    def _answer(self, question: str, decision: Decision, readings: list[Reading]) -> Answer:
        corrections = _corrections(decision.candidates[0]) if decision.candidates else []
        notes = [f'Read "{question[m.start : m.end]}" as "{m.correction}".' for m in corrections]
        if decision.status is not Status.DECLINED:
            notes += glosses(decision.candidates[0], self.lexicon)
        text = decision.reason
        if decision.status is Status.AMBIGUOUS:
            unknown = [question[mark.start : mark.end] for mark in decision.unknown]
            text = refusal.question_back([reading.restatement for reading in readings], unknown)
            notes += settling_notes(decision.candidates[0])
        marks = tuple(sorted((*corrections, *decision.unknown), key=lambda mark: mark.start))
        return Answer(question, decision.status, text, tuple(readings), notes=notes, marks=marks)

    def run(self, answer: Answer, result: Result | None = None) -> Answer:
        """Fill in an answer from the rows of its first reading, which may be known already."""
        form = answer.readings[0].form
        result = result or self._result(answer.readings[0])
        text = answer_sentence(self.restater, form, result.rows, result.truncated)
        notes = answer.notes + result_notes(form, result.rows)
        notes += value_notes(form, self.compiler, self.runner)
        why = explain_empty(form, result.rows, self.restater, lambda q: self.rows(q, self.max_rows))
        if why and (why.false_premise or not result.rows) and not form.yes_or_no:
            text = why.sentence
        elif why:
            notes.append(why.sentence)
        return replace(
            answer,
            status=Status.ANSWERED,
            text=text,
            columns=result.columns,
            rows=result.rows,
            truncated=result.truncated,
            notes=notes,
        )

    def _result(self, reading: Reading) -> Result:
        values, intact = self.lexicon.values, intact_links(reading.form)
        if intact:
            result = self.runner.run(self.compiler.statement(reading.form, intact), self.max_rows)
            if not values.is_outdated():  # so no write came before the query began
                return result
        return self.runner.run(reading.statement, self.max_rows)


def _says_nothing(text: str) -> bool:
    idle = word_class("link") | word_class("filler") | word_class("revising") | {"and"}
    return all(token.word in idle or not token.word.isalnum() for token in tokenize(text))


def _compiles(reading: Reading) -> bool:
    try:
        return reading.statement is not None
    except UnsupportedForm:
        return False


def phrase_targets(candidate: Candidate) -> dict[str, Any]:
    words = candidate.chart.lattice.words
    return {
        " ".join(word.text for word in words[sense.start : sense.end]): sense.target
        for sense in candidate.senses
        if sense.target and sense.terminal != "PREVIOUS"
    }


def _agrees(candidate: Candidate, context: Context) -> bool:
    if not context.chosen:
        return True
    targets = phrase_targets(candidate).items()
    return all(context.chosen.get(phrase, target) is target for phrase, target in targets)


def _possible_values(found: Interpretation) -> Iterator[str]:
    """The phrases that a value missing from the index could change the reading of."""
    words = found.lattice.words
    first = found.candidates[0] if found.candidates else None
    sure = {
        index
        for sense in (first.senses if first else ())
        if sense.strength >= 0.9 and sense.terminal != "VALUE"
        for index in range(sense.start, sense.end)
    }
    open_words = [
        word.corrected or (word.weight is Weight.CONTENT and index not in sure)
        for index, word in enumerate(words)
    ]
    for start in range(len(words)):
        for end in range(start + 1, min(start + 5, len(words)) + 1):
            if open_words[start] and open_words[end - 1]:
                yield fold(
                    found.lattice.question[words[start].token.start : words[end - 1].token.end]
                )


def _corrections(candidate: Candidate) -> list[Mark]:
    lattice: Lattice = candidate.chart.lattice
    words, marks = lattice.words, dict[int, Mark]()
    in_values = set[int]()
    for sense in candidate.senses:
        if sense.terminal in ("VALUE", "TEXT"):
            in_values.update(range(sense.start, sense.end))
        if sense.correction:
            start, end = words[sense.start].token.start, words[sense.end - 1].token.end
            marks[start] = Mark(start, end, sense.correction)
    for index, word in enumerate(words):
        if word.corrected and index not in in_values:
            meant = " ".join(other.text for other in words if other.token is word.token)
            marks[word.token.start] = Mark(word.token.start, word.token.end, meant)
    return list(marks.values())
