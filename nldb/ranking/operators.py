"""When a reading may pass over a function word, because its form already does what that says."""

from __future__ import annotations

from nldb.domain.model import Attribute, Entity, Kind
from nldb.language.asked_wordings import asked_words
from nldb.language.dates.periods import period
from nldb.language.lattice import Lattice
from nldb.language.meanings import Degree
from nldb.language.measures import is_money
from nldb.language.senses import Sense, Weight, Word, entity_of
from nldb.language.vocabulary import word_class
from nldb.language.wording import cue_phrases, is_for_each
from nldb.logic.display import is_lookup
from nldb.logic.form import (
    Aggregate,
    AnyOf,
    Best,
    During,
    Field,
    Function,
    Grain,
    Groups,
    OneOf,
    Order,
    Period,
    Related,
    Thing,
    Things,
    Value,
)
from nldb.logic.node import walk
from nldb.logic.sets import is_named, is_whole
from nldb.logic.values import is_number, is_summary, kind_of
from nldb.ranking.outline import Outline
from nldb.words.dictionary import names_person, names_place
from nldb.words.morphology import is_plural
from nldb.words.units import Unit

_ECHOES = {
    "DIRECTION": ("Order",),
    "_OFTEN": ("Aggregate",),
    "_SHARE": ("PERCENT", "GROWTH"),
    "_CHANGE": ("SUBTRACT", "GROWTH"),
    "_RUNNING": ("Window",),
    "_COMPARE": ("Aggregate",),
    "_VERSUS": ("Aggregate", "Compare"),
    "_BY": ("Groups", "Aggregate", "Order", "Best"),
    "_BETWEEN": ("Compare", "During"),
    "_FIRST": ("Order",),
    "_DIFFERENCE": ("SUBTRACT",),
    "_FILLED": ("Present", "IsTrue"),
    "_NAMED": ("OneOf", "Matches", "AnyOf"),
    "MATCH": ("Matches",),
    "UNIT": ("Compare", "Elapsed", "Arithmetic", "Period", "During"),
}
_STRANDED = ("at", "on", "in", "for", "from", "since")
_OF_FREQUENCY = frozenset({"frequency", "interval", "count", "times", "every", "schedule"})
_QUESTION_WORDS = ("what", "which", "whose", "when", "where")
_EQUALS = ("equal", "equals", "equal to", "exactly", "precisely")


def is_echoed(sense: Sense, used: list[Sense], outline: Outline) -> bool:
    nodes, meaning = outline.nodes, sense.meaning
    if isinstance(meaning, Function):
        compared = meaning is Function.AVERAGE and nodes["Scalar"]
        summed = meaning is Function.SUM and (nodes["Aggregate"] or _shows_number(outline))
        return bool(nodes[meaning] or compared or summed)
    if isinstance(meaning, Degree) and sense.terminal == "SUPERLATIVE":
        plain = sense.tag != "graded" and meaning.adjective not in ("early", "late")
        again = any(other.meaning == meaning for other in used)
        if not nodes["Order"] and any(o.meaning == Degree("", not meaning.more) for o in used):
            return False
        ends = (o for o in used if o.terminal == "SUPERLATIVE" and o.start == sense.end + 1)
        if any(isinstance(o.meaning, Degree) and o.meaning.more != meaning.more for o in ends):
            return bool(nodes["Order"])  # "the most and least common" are two
        return (plain or again) and bool(nodes["Best"] or nodes["Order"])
    if sense.terminal == "COMPARATOR":
        is_after_length = any(s.end == sense.start and s.tag == "unit" for s in used)
        is_ago = sense.tag == "since" and is_after_length  # "30 days since their last order"
        return sense.tag in _EQUALS or (is_ago and bool(nodes["During"] or nodes["Elapsed"]))
    if sense.terminal == "_NAMED" and all(other.start < sense.start for other in used):
        return sense.tag == "name"
    if sense.terminal == "_OR" and any(
        other.start == sense.end for other in used if other.terminal == "COMPARATOR"
    ):
        return bool(nodes["Compare"] or nodes["AnyOf"])  # "equal to or above"
    if sense.terminal == "_OR":
        return _choices(outline) > sum(other.terminal == "_OR" for other in used)
    if isinstance(meaning, Unit) and meaning.name in ("week", "month", "quarter"):
        dated = [item for item in outline.items if type(item) is During]
        days = [day for item in dated for day in (item.start, item.end) if day]
        if any(period(day, Grain(meaning.name)).start != day for day in days):
            return any(nodes[name] for name in _ECHOES["UNIT"] if name != "During")
    if sense.terminal == "_VERSUS" and sense.tag in ("vs", "versus"):
        return _has_sides(outline)
    if sense.terminal == "_SORT":
        # "Sorted by team" is not echoed by a sort on something else.
        after_by = max(sense.end, sense.start + 2)
        named = {s.target for s in used if s.start == after_by and s.terminal == "ATTRIBUTE"}
        keys = tuple(item.value for item in outline.items if isinstance(item, Order | Best))
        return bool(keys) and named.issubset(walk(keys))
    if sense.tag == "worth":
        return any(map(is_money, outline.attributes))
    if sense.terminal in ("_COUNT", "_HOW_MUCH"):
        return _shows_number(outline) or any(nodes[name] for name in ("Compare", "Best", "Order"))
    return any(nodes[name] for name in _ECHOES.get(sense.terminal, ()))


def _has_sides(outline: Outline) -> bool:
    """Whether a form sets anything beside anything else. One figure a month does not."""
    form, nodes = outline.form, outline.nodes
    keys = form.source.keys if isinstance(form.source, Groups) else ()
    has_kinds = any(type(key) is not Period for key in keys) or bool(keys and nodes["AnyOf"])
    figures = sum(map(is_summary, form.outputs))
    is_compared = bool(nodes["Compare"] or nodes["Arithmetic"])
    return is_compared or (bool(nodes["Aggregate"]) and (has_kinds or figures != 1))


def _choices(outline: Outline) -> int:
    """How many times "or" would be said in spelling a form out."""
    options = sum(len(item.options) - 1 for item in outline.items if type(item) is OneOf)
    return options + sum(len(item.parts) - 1 for item in outline.items if type(item) is AnyOf)


def _shows_number(outline: Outline) -> bool:
    return any(map(is_number, outline.form.outputs))


def is_missed(index: int, lattice: Lattice, used: list[Sense], outline: Outline) -> bool:
    """Whether a word that is mostly glue asks, here, for something that the form lacks."""
    words, senses = lattice.words, lattice.covering[index]
    following = words[index + 1] if index + 1 < len(words) else words[index]
    opens = all(word.is_glue for word in words[:index])
    if any(sense.terminal == "_WHOSE" for sense in senses):
        return _lacks_owner(words[index], outline)
    match words[index].text:
        case "<" | ">" | "<=" | ">=" | "!=" | "<>" | "same":
            return True
        case "everything" if following.text in ("about", "on"):
            return len(outline.form.outputs) == 1
        case "what" if any(s.tag == "what" for s in senses) and is_lookup(outline.form):
            return not {"on", "in"}.isdisjoint(word.text for word in words[index : index + 3])
        case "when" if _asks(index, words):
            return not any(map(_is_time, outline.shown)) and not outline.nodes["Period"]
        case "where" if _asks(index, words):
            return not any(map(_is_place, outline.shown))
        case "what" | "which" | "whose" if not opens and _asks_again(index, words):
            # "Who left, and what did they earn". The figure of a ranking is shown unasked.
            return len(outline.form.outputs) == 1 and not outline.form.source.best
        case "who" | "whom" if opens:
            asked = 1 + any(_asks_again(later, words) for later in range(index + 1, len(words)))
            outputs = outline.form.outputs
            return len(outputs) < asked or not any(map(_could_be_someone, outputs))
        case "who" if words[index - 1].text == "and" and _ends_with_pronoun(words):
            return len(outline.form.outputs) == 1  # "the last fault, and who reported it"
        case "which" if opens and following.text in ("one", "ones"):
            return all(map(is_summary, outline.form.outputs))
        case "one" if not {"only", "just"}.isdisjoint(w.text for w in words[:index][-3:]):
            return any(s.start == index + 1 and s.terminal == "ENTITY" for s in lattice.senses)
        case "which" if opens and following.weight is Weight.CONTENT:
            is_named_by_it = any(sense.start == index + 1 for sense in used)
            return not is_named_by_it and all(map(is_summary, outline.form.outputs))
        case "different" if index and words[index - 1].text == "a":
            return not outline.nodes["Not"] and not outline.nodes["Compare"]
        case text if text in cue_phrases("distinct"):
            return _repeats_people(index, words, used, outline)
        case "how" if following.text == "often":
            is_column = any(s.start <= index + 1 < s.end and s.target for s in used)
            is_tally = any(not _OF_FREQUENCY.isdisjoint(a.words) for a in outline.shown)
            return not (is_column or is_tally or outline.nodes["Aggregate"])
        case "how" if following.text == "much":
            is_taught = any(sense.terminal == "FIGURE" for sense in used)
            return not is_taught and not any(map(_is_amount, outline.attributes))
        case "how" if following.text == "many" and _counts_again(index, words, used):
            return sum(map(is_number, outline.form.outputs)) < 2
        case "how" if following.text == "many":
            columns = (s for s in used if s.start == index + 2 and s.terminal == "ATTRIBUTE")
            names_figure = any(words[s.start].weight is not Weight.LIGHT_VERB for s in columns)
            return not outline.nodes["Aggregate"] and not (names_figure and _shows_number(outline))
        case "between" if any(sense.terminal == "DATE" for sense in senses):
            return any(s.terminal == "DATE" for s in used) and not outline.nodes["Arithmetic"]
        case "over" | "under" if _leads_to_measure(index, lattice):
            return not outline.nodes["Compare"] and not outline.nodes["Arithmetic"]
        case "over" | "under" if _turns_a_name(words[index].text, outline):
            return True
        case "over" | "under":
            return following.part == "number" and not any(
                s.start == index + 1 and s.terminal == "DATE" for s in used
            )
        case "among" if index and words[index - 1].text == ",":
            best = outline.form.source.best  # it says who is ranked, and not what is counted
            return best is not None and isinstance(best.value, Aggregate) and bool(best.value.where)
        case "still":
            return not _says_what_lasts(index, words, used, outline)
        case _ if is_for_each(words, index + 1) and any(
            s.start == index + 1 and s.tag == "period" for s in used
        ):
            has_year = any(
                attribute.kind is Kind.YEAR
                for attribute in (
                    outline.attributes if words[index].text == "by" else outline.shown
                )
            )
            return not outline.nodes["Period"] and not has_year
        case "each" | "per":
            return _lacks_grouping(index, words, used, outline)
    has_date = any(sense.terminal == "DATE" and sense.strength == 1 for sense in senses)
    return has_date and words[index].text != "the" and not outline.nodes["During"]


def _repeats_people(index: int, words: list[Word], used: list[Sense], outline: Outline) -> bool:
    """Rows of results may stand for "runners", but not for "unique runners"."""
    noun = next((s for s in used if s.start > index and is_plural(words[s.end - 1].text)), None)
    if not noun or noun.terminal not in ("ENTITY", "FLAG") or not noun.target:
        return False
    rows = entity_of(noun.target)
    if not names_person(words[noun.end - 1].lemmas[0]) or names_person(rows.words[-1]):
        return False
    form = outline.form
    listed = form.source.members if isinstance(form.source, Groups) else form.source
    counts = [it for it in outline.items if type(it) is Aggregate and it.function is Function.COUNT]
    if form.distinct or any(count.distinct for count in counts) or listed.entity is not rows:
        return False
    return not any(label.unique for label in rows.labels)


def _counts_again(index: int, words: list[Word], used: list[Sense]) -> bool:
    """ "How many were opened and how many closed" asks for two figures."""
    is_second = any(sense.tag == "how many" and sense.start < index for sense in used)
    return is_second and words[index - 1].text == "and" and len(words) > index + 3


def _leads_to_measure(index: int, lattice: Lattice) -> bool:
    """As in "over budget" and "under their minimum level"."""
    start = index + 1
    start += any(w.text in ("the", "their", "its") for w in lattice.words[start : start + 1])
    return any(
        s.start == start and s.strength >= 0.7 and getattr(s.target, "kind", None) is Kind.MEASURE
        for s in lattice.senses
    )


def _turns_a_name(word: str, outline: Outline) -> bool:
    """ "Under budget" is not the column "over budget"."""
    opposite = "under" if word == "over" else "over"
    return any(a.words[0] == opposite for a in outline.attributes if a.kind is Kind.FLAG)


def _asks(index: int, words: list[Word]) -> bool:
    """Whether "when" or "where" asks, and does not just lead to a condition."""
    if not all(word.is_glue for word in words[:index]):
        return _asks_again(index, words)
    said = [word.text for word in words]
    has_head = not word_class("indefinite").isdisjoint(said[:index])  # "anything where"
    has_subject = not {"we", "i", "they", "it"}.isdisjoint(said[index + 1 : index + 2])
    return not has_head and not (has_subject and "," in said[index:])  # "when we win, what ..."


def _asks_again(index: int, words: list[Word]) -> bool:
    """Whether a second question starts here: "and when did they leave", "and on what number"."""
    said = [word.text for word in words]
    rest = [text for text in said[index + 1 :] if text.isalnum()]
    lead = index - 1 - (said[index - 1] in _STRANDED)
    if said[index] not in _QUESTION_WORDS or lead < 0 or said[lead] != "and":
        return False
    if said[index] in ("which", "whose"):  # which mostly open a relative clause
        return len(rest) == 1 or rest[:2] in (["it", "is"], ["they", "are"])
    if said[index] == "where" and "where" in said[:index]:
        return False
    return len(rest) < 2 or rest[0] in cue_phrases("auxiliary") | cue_phrases("pronoun")


def _ends_with_pronoun(words: list[Word]) -> bool:
    said = [word.text for word in words if word.text.isalnum()]
    return not {"it", "them"}.isdisjoint(said[-2:])


def _could_be_someone(value: Value) -> bool:
    """A figure or a date is nobody, and nor is a nameless row such as a payment."""
    if type(value) is Thing:
        entity = value.entity
        return entity.is_person or bool(entity.labels) or not _belongs_to_others(entity)
    return kind_of(value) not in (Kind.MEASURE, Kind.DATE, Kind.YEAR)


def _belongs_to_others(entity: Entity) -> bool:
    return any(a.words[-1] == "id" and a not in entity.key for a in entity.attributes)


def _says_what_lasts(index: int, words: list[Word], used: list[Sense], outline: Outline) -> bool:
    """ "Still pending" is pending, but "still employed" says more than a list of everyone."""
    later = [sense for sense in used if sense.start > index]
    if not later:
        return False
    first = min(later, key=lambda sense: sense.start)
    if isinstance(first.target, Attribute) and Field(first.target) in outline.form.outputs:
        return False
    is_event = first.tag in ("date-verb", "entity-participle")
    return not is_event and all(w.weight is not Weight.CONTENT for w in words[index : first.start])


def _lacks_owner(word: Word, outline: Outline) -> bool:
    """Whether one cut over all rows stands where each owner should have its own."""
    cuts = [n for n in outline.items if type(n) is Things and n.best and not n.best.within]
    cuts = [cut for cut in cuts if cut.best and type(cut.best.value) is Field]
    if word.text not in ("their", "its"):
        is_asked_for = len(cuts) == 1 and outline.form.outputs == (Thing(cuts[0].entity),)
        return bool(cuts) and not (is_asked_for and cuts[0] is outline.form.source)
    return any(
        not any(type(c) is Related and c.step.up and is_named(c.things) for c in cut.where)
        for cut in cuts
    )


def _lacks_grouping(index: int, words: list[Word], used: list[Sense], outline: Outline) -> bool:
    """One total or one winner is no answer to a question about each of many."""
    source = outline.form.source
    if not any(sense.start == index + 1 and sense.target for sense in used):
        return False
    each = [s.target for s in used if s.start == index + 1 and s.terminal == "ENTITY"]
    bare = [
        n.step.target
        for n in outline.items
        if type(n) is Related and n.step.up and is_whole(n.things)
    ]
    shown = [source.entity, *(attribute.entity for attribute in outline.shown)]
    has_other_key = sum(word.text in ("each", "per") for word in words) > 1
    if has_other_key and any(thing in bare and thing not in shown for thing in each):
        return True
    if isinstance(source, Things):
        if not source.best or source.best.within:
            return False
        is_one = source.best.count == 1 and not is_summary(source.best.value)
        return is_one or any(thing in bare and thing not in shown for thing in each)
    averages = [n for n in outline.items if type(n) is Aggregate and n.function is Function.AVERAGE]
    ends_group = not any(s.start == index + 2 and s.target for s in used)
    if words[index].text == "per" and source.best and source.entity in each and ends_group:
        # "The town with the highest sales per shop" is not the town with the highest sales.
        is_by_kind = all(kind_of(key) is Kind.CATEGORY for key in source.keys)
        return is_by_kind and not (averages or outline.nodes["DIVIDE"] or source.best.within)
    is_of_others = bool(each) and source.entity not in each
    is_average_of_each = any(not is_of_others or type(n.value) is Aggregate for n in averages)
    is_one_figure = isinstance(source, Groups) and not source.keys
    return (
        is_one_figure
        and not is_average_of_each
        and not outline.nodes["DIVIDE"]
        and not outline.nodes["Compare"]
    )


def _is_amount(attribute: Attribute) -> bool:
    return attribute.kind is Kind.MEASURE


def _is_time(attribute: Attribute) -> bool:
    return attribute.is_temporal or bool({"date", "time", "year"} & set(attribute.words))


def _is_place(attribute: Attribute) -> bool:
    words = (*attribute.words, *attribute.entity.words[-1:])
    places = word_class("place") | asked_words("premises")
    return any(word in places or names_place(word) for word in words)
