"""Features of forms with a part that can do no work, which nobody would ask for."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Kind
from nldb.language.senses import Sense, Word
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Best,
    Compare,
    Condition,
    During,
    Field,
    Function,
    Groups,
    Literal,
    OneOf,
    Operation,
    Operator,
    Related,
    Thing,
    Things,
    Value,
)
from nldb.logic.sets import is_whole
from nldb.logic.timelines import is_one_day
from nldb.ranking.outline import Outline
from nldb.words.dictionary import can_be
from nldb.words.morphology import is_plural

ADJECTIVE_SHOWN = "idle:adjective-shown"
SAME_AGAIN = "idle:same-again"
COUNTS_THE_NAMED = "idle:counts-the-named"
_CANCELLING = (Operation.SUBTRACT, Operation.DIVIDE, Operation.PERCENT, Operation.GROWTH)


def degeneracy_features(words: list[Word], outline: Outline, used: list[Sense]) -> Iterator[str]:
    for item in outline.items:
        if type(item) is Things:
            if item.best and (_is_fixed(item.best.value, item) or _ranks_by_owner(item.best)):
                yield "idle:ranks-by-what-was-given"
            if item.best and _picked_by_some_of(item, item.best.value):
                yield "idle:picked-by-some-rows&ranked-by-all"
        elif type(item) is Groups and type(item.members) is Things:
            cut = item.members.best
            if cut and (cut.count, cut.within, item.keys) == (1, (), ()) and outline.nodes["count"]:
                yield "idle:counts-the-winner"
            if not _fixed(item.members.where).isdisjoint(item.keys) or _groups_by_its_past(
                item, outline
            ):
                yield "idle:groups-by-what-was-given"
        elif type(item) is Arithmetic and item.operation in _CANCELLING and item.left == item.right:
            yield "idle:figure-against-itself"
    source = outline.form.source
    if type(source) is Things and any(_picked_by_some_of(source, o) for o in outline.form.outputs):
        yield "idle:picked-by-some-rows&figure-of-all"
    if any(_is_adjective_shown(sense, words, outline) for sense in used):
        yield ADJECTIVE_SHOWN
    if _counts_the_named(words, outline, used):
        yield COUNTS_THE_NAMED
    if any(word.text == "daily" for word in words) and _sums_the_days(outline):
        yield "idle:daily-but-summed"


def _ranks_by_owner(cut: Best) -> bool:
    """All the voyages of one ship tie by its launch date."""
    owners = (key.path for key in cut.within if type(key) is Thing and key.path)
    return type(cut.value) is Field and cut.value.path in owners


def _sums_the_days(outline: Outline) -> bool:
    """ "Daily signups in May" are one for each day, though the word also names their column."""
    source = outline.form.source
    if type(source) is not Groups or source.keys or not outline.nodes["sum"]:
        return False
    increments = {column.increment for column in source.entity.attributes}
    periods = [it for it in outline.items if type(it) is During]
    return not (increments.isdisjoint(outline.attributes) or any(map(is_one_day, periods)))


def _counts_the_named(words: list[Word], outline: Outline, used: list[Sense]) -> bool:
    """ "How many volunteers" is not answered by the one row of a list that says Volunteer."""
    source = outline.form.source
    rows = source.members if type(source) is Groups and not source.keys else source
    if type(rows) is not Things or outline.form.outputs != (Aggregate(Function.COUNT),):
        return False
    named = [sense for sense in used if sense.target]
    label = named[0].target if len(named) == 1 and named[0].terminal == "VALUE" else None
    if not isinstance(label, Attribute) or label.entity is not rows.entity or rows.entity.is_person:
        return False
    is_name = label in rows.entity.labels or label.words[-1] in ("name", "label")
    is_rare = is_name and label.distinct_count > rows.entity.row_count / 2
    is_exact = len(rows.where) == 1 and type(rows.where[0]) is OneOf
    return is_rare and is_exact and is_plural(words[named[0].end - 1].text)


def _groups_by_its_past(groups: Groups, outline: Outline) -> bool:
    """Whether it is by a history's column, of things that were picked by its current value."""
    tests = (test.value for test in outline.items if type(test) is OneOf and len(test.options) == 1)
    pasts = {value.attribute.current_of for value in tests if type(value) is Field}
    return any(type(key) is Field and key.attribute in pasts for key in groups.keys)


def _is_fixed(value: Value, things: Things) -> bool:
    if type(value) is Aggregate and value.function in (Function.MINIMUM, Function.MAXIMUM):
        return value.value in _fixed(value.where)
    return value in _fixed(things.where)


def _fixed(conditions: tuple[Condition, ...]) -> set[Value]:
    """The values that are the same for every row that meets the conditions."""
    fixed = set[Value]()
    for test in conditions:
        match test:
            case OneOf(value, (_,)) | Compare(value, Operator.EQUAL, Literal()):
                fixed.add(value)
            case During(Field(column) as year, start, end) if start and end:
                if column.kind is Kind.YEAR and end.year - start.year == 1:
                    fixed.add(year)
    return fixed


def _picked_by_some_of(things: Things, figure: Value) -> bool:
    """ "The best customers in Ohio" go by their Ohio orders, if it is orders that are in Ohio."""
    if type(figure) is not Aggregate or not figure.path or figure.where:
        return False
    links = (test for test in things.where if type(test) is Related)
    return any(link.step == figure.path[0] and not is_whole(link.things) for link in links)


def _is_adjective_shown(sense: Sense, words: list[Word], outline: Outline) -> bool:
    """ "Overseas suppliers" are some of the suppliers, and not all of them with their country."""
    if sense.terminal != "ATTRIBUTE" or sense.strength >= 0.85 or sense.end - sense.start > 1:
        return False
    shown = [output for output in outline.form.outputs if type(output) is Field]
    value = next((field for field in shown if field.attribute is sense.target), None)
    things = {output.entity for output in outline.form.outputs if type(output) is Thing}
    if value is None or value.attribute.entity not in things or outline.items.count(value) > 1:
        return False
    following = words[sense.end].lemmas if sense.end < len(words) else ()
    precedes_noun = value.attribute.entity.words[-1] in following
    return precedes_noun and can_be(words[sense.start].text, "adjective")
