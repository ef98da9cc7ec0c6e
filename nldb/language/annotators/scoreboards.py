"""What is said of competitors' figures: "won the most games", "in a single season"."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity
from nldb.language.marks import MARKED, Marks, marked
from nldb.language.meanings import Term
from nldb.language.senses import Sense, Word, attributes_of, entity_of
from nldb.language.vocabulary import phrase_class
from nldb.logic.form import Field, Things
from nldb.words.morphology import lemmas, singular
from nldb.words.tallies import tally_named, tally_verbs

ONE_SEASON = "_ONE_SEASON"
_AS_A_NAME = ("ATTRIBUTE:match=same", "ATTRIBUTE:whole", "ATTRIBUTE:is=measure", "name:match=same")


def with_scoreboards(
    words: list[Word], named: list[Sense], closed: list[Sense], near: list[Entity]
) -> tuple[list[Sense], list[Sense]]:
    """Such words mean nothing else, so their other senses go."""
    marks = Marks(words, named + closed)
    deeds, seasons = [*_deeds(marks, near)] or [*_prizes_won(marks)], [*_one_season(marks, near)]
    taken = {index for sense in deeds + seasons for index in range(sense.start, sense.end)}

    def rest(senses: list[Sense]) -> list[Sense]:
        return [sense for sense in senses if taken.isdisjoint(range(sense.start, sense.end))]

    named = _with_seasons_as_years(named, marks, near)
    named = [sense for sense in named if not _is_each_season(sense, marks)]
    for name in named:
        if _is_name_as_key(name, marks):
            name.features += (MARKED,)
    return (rest(named) + deeds, rest(closed) + seasons) if taken else (named, closed)


def _is_each_season(sense: Sense, marks: Marks) -> bool:
    """ "Wins by team" go by the team's name, and not by each of its rows."""
    names = marks.starting(sense.start, "ATTRIBUTE") if sense.terminal == "ENTITY" else []
    return any(
        _is_name_as_key(name, marks) and name.target in getattr(sense.target, "labels", ())
        for name in names
    )


def _is_name_as_key(sense: Sense, marks: Marks) -> bool:
    name = sense.target
    if sense.terminal != "ATTRIBUTE" or not isinstance(name, Attribute) or sense.strength < 0.85:
        return False
    is_whose = name.entity.seasons[:-1] == name.entity.labels == (name,)
    return is_whose and marks.text(sense.start - 1) in ("by", "per", "each")


def _with_seasons_as_years(named: list[Sense], marks: Marks, near: list[Entity]) -> list[Sense]:
    """Where each row is of a season, "seasons" are no part of some other column's name."""
    spans = {(i, i + 1) for i, text in enumerate(marks.said) if text in ("season", "seasons")}
    years = {entity.seasons[-1] for entity in near if entity.seasons} if spans else set()

    def is_stray(sense: Sense) -> bool:
        if (sense.start, sense.end) not in spans or sense.target in years:
            return False
        is_column = isinstance(sense.target, Attribute) and sense.terminal == "ATTRIBUTE"
        return is_column and getattr(sense.target, "words", ()) != ("season",)

    return [sense for sense in named if not is_stray(sense)] if years else named


def _one_season(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    for start in range(len(marks.said)) if any(entity.seasons for entity in near) else ():
        if end := marks.end_of(start, phrase_class("scoreboards.txt", "one_season")):
            yield marked(start, end, ONE_SEASON, "one-season")
            return


def _prizes_won(marks: Marks) -> Iterator[Sense]:
    """In a table of prizes that were given, and not of who was up for them, each row is a win."""
    for index, word in enumerate(marks.words):
        if "win" not in word.lemmas or word.text == "wins" or marks.is_in_name(index, index + 1):
            continue
        for prizes in dict.fromkeys(filter(None, (_prizes_named(s, marks) for s in marks.senses))):
            columns = {lemma for a in prizes.attributes for w in a.words for lemma in lemmas(w)}
            if columns.isdisjoint(phrase_class("scoreboards.txt", "contested")):
                yield Sense(index, index + 1, "_DEED", None, "deed", (), prizes, 0.9)


def _prizes_named(sense: Sense, marks: Marks) -> Entity | None:
    """The table of prizes that some words speak of, as "medals" or by one prize's name."""
    nouns, target = phrase_class("scoreboards.txt", "prize"), sense.target
    if target is None or sense.strength < 0.55:
        return None
    table = entity_of(target)
    if nouns.isdisjoint(map(singular, table.words)):
        return None
    if sense.terminal == "ENTITY":
        return table if singular(marks.text(sense.end - 1)) in nouns else None
    if sense.terminal != "VALUE" or not isinstance(target, Attribute):
        return None
    return table if target in table.labels or not nouns.isdisjoint(target.words) else None


def _deeds(marks: Marks, near: list[Entity]) -> Iterator[Sense]:
    """The noun stands for the figure, and the verb only says which figure that is."""
    verbs = {
        lemma: index
        for index, word in enumerate(marks.words)
        for lemma in tally_verbs().intersection((word.text, *word.lemmas))
        if not (word.text.endswith("s") and marks.starting(index, "ATTRIBUTE", strength=1))
    }
    nouns = [singular(text) for text in marks.said] if verbs else []
    for figure in attributes_of(near) if verbs else ():
        tally = tally_named(figure.words) if figure.is_tally else None
        for verb, *noun in tally.deeds if tally else ():
            at, wanted = verbs.get(verb), [singular(word) for word in noun]
            for start in range(len(nouns)):
                end = start + len(noun)
                if at is None or nouns[start:end] != wanted:
                    continue
                if marks.is_in_name(start, end) or marks.is_in_name(at, at + 1):
                    continue
                term = Term(Things(figure.entity), Field(figure))
                yield Sense(start, end, "ATTRIBUTE", term, "measure", _AS_A_NAME, figure)
                is_phrasal = marks.text(at + 1) == "up"
                yield Sense(at, at + 1 + is_phrasal, "_DEED", None, "deed", (), figure, 0.9)
