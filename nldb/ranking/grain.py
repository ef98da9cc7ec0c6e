"""Features of readings that take a figure over other rows than the words do."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.language.senses import Sense, Word, entity_of
from nldb.logic.form import Aggregate, Compare, Function, Groups, Related
from nldb.logic.values import attribute_of
from nldb.ranking.outline import Outline

_VERBS = ("entity-verb", "entity-participle")


def grain_features(words: list[Word], outline: Outline, used: list[Sense]) -> Iterator[str]:
    if _sums_the_single(words, outline, used):
        yield "odd:single-but-summed"
    if _tests_each_deed(outline, used):
        yield "odd:figure-of-the-verb"


def _sums_the_single(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """ "The biggest single gift" is one row's, where "the biggest single donor" gave many."""
    source = outline.form.source
    figure = source.best.value if source.best else None
    if type(figure) is not Aggregate or figure.function is not Function.SUM:
        return False
    column = attribute_of(figure)
    return any(
        column is not None
        and (sense.target is column or sense.target is column.entity)
        and (isinstance(source, Groups) or entity_of(sense.target) is not source.entity)
        for sense in used
        if sense.target and sense.start and words[sense.start - 1].text in ("single", "individual")
    )


def _tests_each_deed(outline: Outline, used: list[Sense]) -> bool:
    """Who "bought more than 5 products" need not have had them all in one order."""
    deeds = {sense.target for sense in used if sense.tag in _VERBS}
    return bool(deeds) and any(
        type(test) is Compare and type(test.left) is Aggregate
        for link in outline.items
        if type(link) is Related and not link.step.up and link.step.target in deeds
        for test in link.things.where
    )
