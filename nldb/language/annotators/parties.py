"""What "who" and "where" ask for, by their verb; and what is meant by "what was on" an order."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity, Kind, Link, Tier
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.parties import is_party
from nldb.domain.text import fold
from nldb.language.annotators.names import Match, senses_of_name
from nldb.language.asked_wordings import asked_words
from nldb.language.lexicon import Lexicon, Name
from nldb.language.lifecycles import lifecycle_words
from nldb.language.marks import BY_RULE, MARKED, Marks
from nldb.language.meanings import Role
from nldb.language.measures import is_trade_line
from nldb.language.senses import Sense, Target, Weight, Word, attributes_of, entity_of, implied_term
from nldb.language.vocabulary import entries, phrase_class, word_class
from nldb.language.wording import cue_phrases
from nldb.logic.form import Field, Things
from nldb.words.dictionary import can_be, is_word, names_person, names_place
from nldb.words.kinship import relatives
from nldb.words.morphology import is_participle, lemmas, singular

_BEFORE_VERB = cue_phrases("before a deed")
_BE = cue_phrases("copula")
_SENT = (["sent"], ["shipped"], ["delivered"], ["addressed"], ["paid"], ["issued"], ["going"])
_FEW = 12  # values
_WE = ("we", "i")
_TEXTS = (Kind.CATEGORY, Kind.TEXT, Kind.LABEL)
_DOES_IT = "party:by-its-verb"


class Deed(NamedTuple):
    """The verb of a question with "who", and the nouns for those that it may ask about."""

    start: int
    end: int
    nouns: frozenset[str]
    is_ours: bool = False  # we did it to them
    is_staffs: bool = False


def with_parties(
    words: list[Word], named: list[Sense], near: list[Entity], lexicon: Lexicon
) -> list[Sense]:
    marks = Marks(words, named)
    at = next((i for i, word in enumerate(words) if not word.is_glue or word.text[:2] == "wh"), 0)
    is_later = marks.text(at)[:3] != "who"
    for index, text in enumerate(marks.said if is_later else ()):
        is_last = text == "whom" and not words[index + 2 :]
        if is_last or (text == "who" and marks.text(index - 1) == "by"):
            at = index  # "split by who took them", "it is for whom"
    asking = marks.text(at)
    if asking in ("who", "whom", "whose"):
        return _with_who(marks, at, near, lexicon)
    if asking == "what":
        contents = list(_contents(marks, at, lexicon))
        meant = {sense.target for sense in contents}
        return [s for s in named if s.tag != "what" or s.target not in meant] + contents
    if asking != "where":
        return named
    placed = _with_where(marks, at, near, lexicon)
    return [sense for sense in placed if sense.tag != "where" or not _is_status(sense, lexicon)]


def _is_status(sense: Sense, lexicon: Lexicon) -> bool:
    """A `state` that is open or closed is no place."""
    column = sense.target
    if not isinstance(column, Attribute) or column.words[-1] != "state":
        return False
    statuses = lifecycle_words("open going") | lifecycle_words("current going")
    return any(fold(value) in statuses for value in lexicon.values.examples(column, _FEW))


def _with_who(marks: Marks, at: int, near: list[Entity], lexicon: Lexicon) -> list[Sense]:
    deed = _deed(marks, at)
    others = [s for s in marks.senses if s.tag != "who" or s.start != at]
    parties = [s for s in marks.senses if s.tag == "who" and s.start == at and _is_name(s.target)]
    parties += _unasked(at, deed, near, {sense.target for sense in parties})
    parties += _far_off(at, deed, parties, lexicon)
    has_people = any(isinstance(s.target, Entity) and is_party(s.target) for s in parties)
    is_told = any(s.target and _noun(s.target) in deed.nouns for s in parties)
    is_staffed = any(s.target and _noun(s.target) in _words("staff") for s in parties)
    if deed.is_staffs and (is_told or is_staffed):  # no customer sold it to themselves
        parties = [s for s in parties if s.target and _noun(s.target) not in _words("served")]
    has_object = marks.text(deed.end) == "the" or marks.starting(deed.end, "ENTITY", "VALUE")
    is_verb_said = any(
        s.target and s.start <= deed.start < s.end and s.strength >= 0.7 and not s.is_guess
        for s in others
        if s.terminal != "VALUE" and not (has_object and s.tag.startswith("date"))
    )
    is_plain = all(text in (*_BEFORE_VERB, *_WE) for text in marks.said[at + 1 : deed.start])
    # In "who delivered it, the driver I mean", the word may be passed over.
    is_named = any(
        s.target and s.strength >= 0.9 and _noun(s.target) in deed.nouns
        for s in others
        if s.start > deed.start and s.terminal != "VALUE"
    )
    is_outsiders = deed.is_ours or "customer" in deed.nouns
    is_owner = has_people and marks.text(at) == "whose"
    roles = [] if deed.is_ours else list(_roles(marks, deed, near, lexicon))
    found = []
    for sense in parties:
        assert sense.target
        noun = _noun(sense.target)
        if noun in deed.nouns:
            notes = [_DOES_IT, *[MARKED] * (not roles and not is_named)]
            found.append(replace(sense, features=(*sense.features, *notes)))
            if deed.start > at and is_plain and (not is_verb_said or noun.endswith(" by")):
                features = (*sense.features, _DOES_IT, BY_RULE, "party:with-its-verb")
                found.append(replace(sense, end=deed.end, features=features))
            continue
        notes = ["party:not-by-its-verb"] * is_told + [MARKED] * is_owner
        if noun in _words("staff"):
            notes += ["party:one-of-us"] * is_outsiders + ["party:staff"] * deed.is_staffs
        if has_people and _is_mere_thing(sense.target):
            notes.append("party:a-thing")
        found.append(replace(sense, features=(*sense.features, *notes)))
    return others + found + roles


def _deed(marks: Marks, at: int) -> Deed:
    rest = [text for text in marks.said[at + 1 :] if text.isalnum()]
    is_copular = marks.text(at + 1) in _BE or not rest
    if is_copular and "for" in (*rest[-1:], marks.text(at - 1)):
        return Deed(at, at, _words("served"))
    if is_copular and rest[-1:] == ["from"]:
        return Deed(at, at, _words("had from"))
    if is_copular and rest[-1:] == ["to"] and rest[-2:-1] in _SENT:
        return Deed(at, at, _words("sent to"))
    start = at + 1
    while marks.text(start) in (*_BEFORE_VERB, *_WE, "not", "never", "ever", "last", "first"):
        start += 1
    if start >= len(marks.said) or marks.text(at) == "whose":
        return Deed(at, at, frozenset())
    is_ours = not set(_WE).isdisjoint(marks.said[at:start])
    is_passive = marks.text(start - 1) in ("is", "was", "are", "were", "been")
    if is_passive and is_participle(marks.text(start)):
        return Deed(at, at, frozenset())
    named = frozenset() if is_ours else _named_after(marks.words[start])
    for length in (2, 1):
        tail = marks.said[start + 1 : start + length]
        for lemma in (marks.text(start), *marks.words[start].lemmas):
            verb = " ".join([lemma, *tail])
            nouns = _doers().get(("to" if is_ours else "by", verb), frozenset())
            if len(tail) == length - 1 and (nouns or verb in _words("staff work")):
                is_staffs = verb in _words("staff work") and not is_ours
                return Deed(start, start + length, nouns | named, is_ours, is_staffs)
    return Deed(start, start + 1, named, is_ours and marks.text(start) != "have")


def _named_after(verb: Word) -> frozenset[str]:
    """ "Picker" and "picked by", for any form of "pick"."""
    if verb.weight is Weight.LINK or not can_be(verb.text, "verb"):
        return frozenset()
    doers = {w for base in verb.lemmas for w in relatives(base) if w.startswith(base[:-1])}
    doers = {word for word in doers if word.endswith(("er", "or")) and names_person(word)}
    return frozenset({*doers, *(f"{base} by" for base in verb.lemmas)})


def _unasked(
    at: int, deed: Deed, near: list[Entity], offered: set[Target | None]
) -> Iterator[Sense]:
    """A sheet's column of firms may be asked for with "who", as its column of people is."""
    opens = at == 0
    for column in attributes_of(near):
        noun = _noun(column)
        is_text = (
            column.kind in _TEXTS and column not in column.entity.labels and not column.is_numeric
        )
        is_meant = noun in deed.nouns or (opens and says((noun,), "party"))
        if is_text and column not in offered and is_meant:
            yield implied_term(at, at + 1, column, Field(column), "who", "who")


def _far_off(at: int, deed: Deed, offered: list[Sense], lexicon: Lexicon) -> list[Sense]:
    """In a big schema the party that the verb picks may not be among the tables at hand."""
    tables = [e for e in lexicon.domain.entities if deed.nouns and _noun(e) in deed.nouns]
    tables = [e for e in tables if e.tier is Tier.ORIGINAL and e.labels]
    if any(sense.target in tables for sense in offered):
        return []
    features = ("implied:who-opening", "implied:who-opening&person=True")
    return [
        Sense(at, at + 1, "ENTITY", Things(entity), "who", features, entity, 0.3)
        for entity in sorted(tables, key=lambda entity: -entity.prominence)[:2]
    ]


def _roles(marks: Marks, deed: Deed, near: list[Entity], lexicon: Lexicon) -> Iterator[Sense]:
    """Whoever raised an order is the one that it was created by."""
    said = {sense.target for sense in marks.starting(deed.start, "ROLE")}
    for entity in near if deed.nouns and deed.end > deed.start else ():
        for step in lexicon.graph.steps_from(entity):
            link = step.link
            is_own = step.up and link.role and link.child_columns[0].is_stored
            if is_own and _noun(link) in deed.nouns and link not in said:
                name = Name(link, lexicon.words_of[link])
                match = Match(deed.start, deed.end, name.words, "listed")
                for sense in senses_of_name(name, (match,), marks.words, set(), lexicon):
                    role = Role(link, "subject")
                    features = (*sense.features, BY_RULE, "party:role-by-its-verb")
                    yield replace(sense, meaning=role, tag="role-subject", features=features)


def _noun(target: Target) -> str:
    """ "Driver" for `driver_name`, and "create by" for `created_by`."""
    words = (target.role or target.parent.words) if isinstance(target, Link) else target.words
    if words[1:] and words[-1] == "by":
        return f"{min(lemmas(words[-2]), key=words[-2].__eq__)} by"
    return singular(words[-2] if words[1:] and words[-1] == "name" else words[-1])


def _is_name(target: Target | None) -> bool:
    """A `ref` is seldom a referee."""
    return not isinstance(target, Attribute) or (
        target.kind is not Kind.IDENTIFIER and target.words[-1] != "ref"
    )


def _is_mere_thing(target: Target) -> bool:
    if not isinstance(target, Entity) or is_party(target):
        return False
    noun = _noun(target)
    is_somebody = any(not _words("of somebody").isdisjoint(a.words) for a in target.attributes)
    is_body = not word_class("body").isdisjoint(target.words) or names_place(noun)
    return is_word(noun) and not (is_somebody or is_body)


def _with_where(marks: Marks, at: int, near: list[Entity], lexicon: Lexicon) -> list[Sense]:
    """ "Where do we buy flour" asks for its supplier, and "where did she eat" for a restaurant."""
    if marks.text(at + 1) not in (*_BEFORE_VERB, "were", "can", "should"):
        return marks.senses
    verbs = (
        (index, nouns)
        for index, word in enumerate(marks.words)
        if index > at + 1 and not marks.starting(index, "ENTITY", strength=1)
        if word.token.text.islower() and marks.text(index - 1) not in cue_phrases("article")
        for form in (word.text, *word.lemmas)
        if (nouns := _doers().get(("at", form)))
    )
    verb, nouns = next(verbs, (at, frozenset()))
    offered = {s.target for s in marks.senses if s.start == at}
    given = {s.target for s in marks.senses if s.terminal == "VALUE" and s.strength == 1}
    columns = (
        a
        for a in attributes_of(near)
        if (a.kind in _TEXTS and not a.is_numeric) or ("rank" in nouns and _noun(a) in nouns)
    )
    places = [
        column
        for column in columns
        if _noun(column) in nouns or _noun(column) in asked_words("premises")
        if column not in given and not (column in column.entity.labels and column.entity in offered)
    ]
    tables = [e for e in near if _noun(e) in nouns and e.labels and given.isdisjoint(e.labels)]
    # The rooms of a conference are not where it was held.
    owners = {entity_of(column) for column in given if column}
    below = {s.target for e in owners for s in lexicon.graph.steps_from(e) if not s.up}
    tables = [table for table in tables if table not in below]
    found = [
        *(
            implied_term(at, at + 1, a, Field(a), "where", "where")
            for a in places
            if a not in offered
        ),
        *(
            Sense(at, at + 1, "ENTITY", Things(e), "what", (BY_RULE, "implied:where-thing"), e, 0.3)
            for e in tables
            if e not in offered
        ),
    ]
    told = {*tables, *(column for column in places if _noun(column) in nouns)}
    senses = []
    for sense in (*marks.senses, *found):
        if told and sense.start == at and sense.tag in ("where", "what"):
            note = _DOES_IT if sense.target in told else "party:not-by-its-verb"
            senses.append(replace(sense, features=(*sense.features, note)))
            if sense.target in told and marks.words[verb].weight is Weight.CONTENT:
                # The verb says it too, and "where" is then passed over.
                is_next = set(marks.said[at + 1 : verb]) <= {*_BEFORE_VERB, *_WE}
                features = (*sense.features, note, BY_RULE)
                senses.append(
                    replace(sense, start=at if is_next else verb, end=verb + 1, features=features)
                )
        else:
            senses.append(sense)
    return senses


def _contents(marks: Marks, at: int, lexicon: Lexicon) -> Iterator[Sense]:
    """What was on an order is what its lines are for."""
    is_going = marks.text(at + 1) in ("goes", "went")
    is_asked = is_going or marks.text(at + 1) in (*cue_phrases("be"), "'s")
    if not is_asked or marks.text(at + 2) not in ("on", "in", "into", "inside"):
        return
    holders = dict.fromkeys(
        entity_of(s.target)
        for s in marks.senses
        if s.target and s.start > at + 2 and s.strength >= 0.85
        if s.terminal == "ENTITY" or s.tag == "name"
    )
    end, features = at + 1 + is_going, (BY_RULE, "implied:what", "party:contents")
    for holder in holders:
        for target in [*_listed_in(holder, lexicon)] or _parts_of(holder, lexicon):
            if isinstance(target, Attribute):
                sense = implied_term(at, end, target, Field(target), "what", "what")
                yield replace(sense, features=features)
            elif not any(s.target is target and s.strength == 1 for s in marks.senses):
                yield Sense(at, end, "ENTITY", Things(target), "what", features, target, 0.3)


def _listed_in(holder: Entity, lexicon: Lexicon) -> Iterator[Entity | Attribute]:
    graph = lexicon.graph
    above = {step.target for step in graph.steps_from(holder) if step.up}
    for lines in (step.target for step in graph.steps_from(holder) if not step.up):
        is_own = holder.words[-1] in (*lines.words[:-1], *lines.words[:1]) or not holder.labels
        is_line = _noun(lines) in _words("lines") or is_trade_line(lines) or lines.is_junction
        if not (is_own and is_line) or lines.tier is not Tier.ORIGINAL:
            continue
        goods = [step.target for step in graph.steps_from(lines) if step.up]
        goods = [e for e in goods if e is not holder and e not in above and e.labels]
        goods = [e for e in goods if not (is_party(e) or names_place(_noun(e)))]
        columns = [a for a in lines.attributes if a.words[-1] in _words("contents")]
        if goods:
            yield max(goods, key=lambda entity: entity.row_count)
        else:
            yield from [column for column in columns if not column.is_numeric][:1]


def _parts_of(holder: Entity, lexicon: Lexicon) -> list[Entity]:
    """The one table of named things that belong to it, as tracks do to an album."""
    below = {step.target for step in lexicon.graph.steps_from(holder) if not step.up}
    parts = [e for e in below - {holder} if e.labels and e.tier is Tier.ORIGINAL]
    return parts if len(parts) == 1 and not is_party(parts[0]) else []


def _words(name: str) -> frozenset[str]:
    return phrase_class("parties.txt", name)


@cache
def _doers() -> dict[tuple[str, str], frozenset[str]]:
    """The nouns by, to or at which each verb is done."""
    found: dict[tuple[str, str], frozenset[str]] = defaultdict(frozenset)
    for key, text in entries("parties.txt"):
        if key.startswith(("by ", "to ", "at ")):
            way, *nouns = key.split()
            for verb in text.split(" | "):
                found[way, verb] |= frozenset(noun.replace("_", " ") for noun in nouns)
    return dict(found)
