"""Senses that name an entity, an attribute or a role: in whole, in part or by related words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nldb.domain.model import Attribute, Entity, Kind, Link, Tier, Words
from nldb.language.annotators.conventions import affirmative
from nldb.language.annotators.name_rivals import (
    without_needless_guesses,
    without_strays,
    without_vaguer_kinds,
)
from nldb.language.lexicon import STRENGTH, Lexicon, Name
from nldb.language.meanings import Has, Role, Term, Voice
from nldb.language.senses import Sense, Target, Weight, Word, entity_of, is_other_sort
from nldb.language.vocabulary import function_phrases, word_class
from nldb.logic.form import Field, IsTrue, Present, Things
from nldb.words.dictionary import can_be
from nldb.words.morphology import is_participle, is_plural
from nldb.words.units import magnitude, unit_named

LONGEST_PHRASE = 3
LONGEST_GAP = 2  # joining words inside a name: "date of the birth"
CROWD = 40  # names that share a word, beyond which only those near a named entity are tried
_INSIDE_NAMES = word_class("joiner") | {"'s", "their", "its", "been", "were", "are", "that"}
_ONLINE = ("email", "ip", "web", "mac")
_PARTING = ("by", "per", "with", "has", "their", "its")
_TAUGHT_TAGS = {"ENTITY": "entity-plural", "FLAG": "flag", "ATTRIBUTE": "measure", "VALUE": "value"}


class Match(NamedTuple):
    start: int
    end: int
    words: Words  # of the schema
    kind: str


def name_senses(words: list[Word], lexicon: Lexicon) -> list[Sense]:
    matches = list(_matches(words, lexicon))
    said = {word for match in matches if STRENGTH[match.kind] >= 0.75 for word in match.words}
    by_name: dict[Name, list[Match]] = defaultdict(list)
    for match in matches:
        for name in _names_holding(match.words[0], said, lexicon):
            if len(match.words) == 1 or all(word in name.words for word in match.words):
                by_name[name].append(match)
    senses: list[Sense] = []
    for name, found in by_name.items():
        for chain in _chains(found, words, name.is_sentence):
            senses += senses_of_name(name, chain, words, said, lexicon)
    return without_strays(without_vaguer_kinds(without_needless_guesses(senses)), words)


def _matches(words: list[Word], lexicon: Lexicon) -> Iterator[Match]:
    for start, word in enumerate(words):
        if word.weight is Weight.OPERATOR or not word.text.strip() or len(word.text) > 60:
            continue
        if word.token.quoted:
            parts = [next(iter(lexicon.kin(part).items()), None) for part in word.text.split()]
            if all(part and part[1] == "same" for part in parts):
                yield Match(start, start + 1, tuple(p[0][0] for p in parts if p), "form")
            continue
        if word.text == "times" and words[start - 1].text in ("most", "many", "fewest", "least"):
            continue
        kin = lexicon.kin(word.text)
        is_named = "same" in kin.values()
        for names, kind in kin.items():
            if kind == "initials" and (word.weight is not Weight.CONTENT or word.part != "noun"):
                continue
            needed = 1.0 if word.is_glue else 0.55 if is_named else 0
            if word.text in function_phrases():
                needed = max(needed, 0.8 if word.text == "count" else 0.75)
            elif word.weight is not Weight.CONTENT:
                needed = max(needed, 0.45)
            if STRENGTH[kind] >= needed:
                yield Match(start, start + 1, names, kind)
        for end in range(start + 2, min(start + LONGEST_PHRASE, len(words)) + 1):
            span = words[start:end]
            if word.weight is Weight.LINK or not all(w.text.isalnum() for w in span):
                break
            for names, kind in lexicon.kin(" ".join(w.text for w in span)).items():
                if STRENGTH[kind] >= 0.55 or kind == "initials":
                    yield Match(start, end, names, kind)


def _names_holding(word: str, said: set[str], lexicon: Lexicon) -> list[Name]:
    names = lexicon.names[word]
    if len(names) <= CROWD:
        return names

    def unsaid(name: Name) -> tuple[bool, float, int, float]:
        entity = entity_of(name.target)
        owner = lexicon.words_of[entity]
        share = sum(word not in said for word in owner) / len(owner)
        own = [word for word in name.words if word not in said]
        return entity.tier is not Tier.ORIGINAL and share > 0, share, len(own), -entity.prominence

    return sorted(names, key=unsaid)[:CROWD]


def _chains(matches: list[Match], words: list[Word], is_loose: bool) -> Iterator[tuple[Match, ...]]:
    """Runs of neighbouring matches that cover different words of one name."""
    pending: list[tuple[Match, ...]] = [(match,) for match in matches]
    while pending:
        chain = pending.pop()
        yield chain
        if len(matches) > 1:
            covered = {word for match in chain for word in match.words}
            end = chain[-1].end
            pending += [
                (*chain, match)
                for match in matches
                if 0 <= match.start - end <= LONGEST_GAP
                and covered.isdisjoint(match.words)
                and all(
                    word.text in _INSIDE_NAMES or (is_loose and word.is_glue)
                    for word in words[end : match.start]
                )
            ]


def senses_of_name(
    name: Name, chain: tuple[Match, ...], words: list[Word], said: set[str], lexicon: Lexicon
) -> Iterator[Sense]:
    target, start, end = name.target, chain[0].start, chain[-1].end
    covered = [word for match in chain for word in match.words]
    joiners = [w.text for one, other in pairwise(chain) for w in words[one.end : other.start]]
    if name.is_sentence:
        yield from _header_senses(name, chain, words, lexicon)
        return
    if _is_no_name(name, joiners, words[start : start + 2]):
        return
    if "and" in joiners and "and" not in name.words and covered[:1] == [name.words[-1]]:
        return  # "start date and end date" has no "date and end" in it
    own = () if isinstance(target, Entity) else lexicon.words_of[entity_of(target)]
    missing = [word for word in name.words if word not in covered]
    gaps = [_gap(word, name, own, said) for word in missing]
    gaps = [gap for gap in gaps if gap != "owner"] + ["owner"] * ("owner" in gaps)
    strength = min(STRENGTH[match.kind] for match in chain)
    for gap in gaps:
        is_slight = gap.startswith("generic") or (isinstance(target, Entity) and gap == "modifier")
        strength *= 0.97 if gap == "owner" else 0.9 if is_slight else 0.7
    only_owner = bool(missing) and all(word in own for word in covered)
    if strength < 0.2 or (only_owner and strength < 0.55):
        return
    if name.is_synonym and isinstance(target, Entity) and "head" in gaps:
        return  # a film is no genre, though that is also called a "film genre"
    is_unfilled = isinstance(target, Attribute) and not target.distinct_count
    if is_unfilled and entity_of(target).row_count and strength < 0.7:
        return
    if only_owner and getattr(target, "kind", None) is Kind.IDENTIFIER and "generic-id" in gaps:
        return  # "customers" are the things, not their ids
    if (
        only_owner
        and isinstance(target, Attribute)
        and target.is_temporal
        and target.entity.is_date_taught
    ):
        return
    if covered in (["first"], ["last"]) and missing and "name" not in said:
        return
    last = words[end - 1]
    if end - start == 1 and last.weight is Weight.FILLER and strength < 0.9:
        return  # "list them" says nothing of a list price
    notes = [f"match={match.kind}" for match in chain] + [f"missing={gap}" for gap in gaps]
    notes.append(f"words={min(end - start, 3)}")
    if not missing:
        notes.append("whole")
    if only_owner:
        notes.append("only-owner")
    if "owner" in gaps and not only_owner and any(word in own for word in covered):
        notes.append("half-owner")
    if name.is_synonym:
        notes.append("synonym")
    if gaps == ["generic-code"] and _has_caption(target):
        notes.append("has-caption")
    if isinstance(target, Entity) and set(gaps) == {"modifier"} and _is_sole(target, lexicon):
        notes.append("sole-head")
    if len(chain) > 1 and covered != [word for word in name.words if word in covered]:
        notes += ("reordered", f"reordered={getattr(target, 'kind', '')}")
    notes += [f"joiner={word}&{'reordered' in notes}" for word in joiners if word != "the"]
    if any(w.text in ("and", "or") for w in words[start:end]):
        notes.append("across-and")
    if len(chain) == 1:
        notes.append(f"word={last.part if last.weight is Weight.CONTENT else last.weight}")
        if chain[0].kind != "same":
            notes.append(f"loose-word={last.part}")
        if chain[0].kind == "implied":
            notes.append(f"implied-by={last.part}&{getattr(target, 'kind', '')}")
        if last.part == "verb":
            notes.append(f"verb-for={getattr(target, 'kind', '')}&{chain[0].kind}")
    shape = "participle" if is_participle(last.text) else "plural" if is_plural(last.text) else ""
    if last.part == "verb" and not shape:
        shape = "verb"

    is_anchored = not missing and len(chain) > 1
    is_guess = any(_is_guess(match, words) for match in chain) and not is_anchored
    # Another word for only the front of a name: "population" is not "residents per officer".
    is_front = "head" in gaps and not _has_empty_head(name)
    is_guess |= is_front and last.part == "noun" and STRENGTH[chain[0].kind] < 0.8

    # "Time" is not "over time", nor "smoker" "non smoker".
    is_guess |= any(word in word_class("turning") and word not in said for word in missing)

    # Somebody's address is where they live, unless it is "a gmail address".
    if covered == ["address"] and any(w in _ONLINE and w not in said for w in missing):
        is_hosted = any(word.text in word_class("mail_host") for word in words[:start][-1:])
        is_guess |= not (is_hosted and "email" in missing)

    # An author goes with a book, but is none.
    if isinstance(target, Entity) and not target.is_person and chain[-1].kind == "implied":
        is_guess |= last.part == "noun" and is_other_sort(last, target)

    def sense(terminal: str, meaning: object, tag: str, *more: str) -> Sense:
        features = tuple(f"{terminal}:{note}" for note in (*notes, *more))
        shared = tuple(f"name:match={match.kind}" for match in chain)
        found = Sense(start, end, terminal, meaning, tag, features + shared, target, strength)
        found.is_guess = is_guess
        return found

    if isinstance(target, Entity):
        sort = "junction" if target.is_junction else "view" if target.is_view else "table"
        rows = Things(target, (Present(Field(target.presence)),) if target.presence else ())
        is_figure = shape != "plural" and _is_named_as_figure(target)
        yield sense("ENTITY", rows, f"entity-{shape}", f"is={sort}", *["is=figure"] * is_figure)
    elif isinstance(target, Link):
        following = words[end].text if end < len(words) else ""
        if name.words != ("work",) or following in ("for", "under"):
            voice = _voice(last, following, chain[-1].kind, target)
            yield sense(
                "ROLE",
                Role(target, voice),
                f"role-{voice}",
                f"self={target.child is target.parent}",
            )
    elif target.kind is Kind.FLAG:
        flag = Has(Things(target.entity, (IsTrue(Field(target)),)))
        adjective = sense("FLAG", flag, "flag")
        adjective.is_guess |= "modifier" in gaps and words[start - 1].part == "adjective"
        yield adjective
        is_noun = shape == "plural" and last.part == "noun" and strength >= 0.7
        if is_noun and not only_owner and "head" not in gaps:  # "smokers", by `is_smoker`
            yield sense("ENTITY", flag.things, "entity-plural", "is=flagged")
        yield sense("ATTRIBUTE", Term(Things(target.entity), Field(target)), "flag", "is=flag")
    else:
        is_asked = target.kind is Kind.CATEGORY and "head" not in gaps and not only_owner
        if is_asked and strength >= 0.7 and (yes := affirmative(target, lexicon)):
            yield sense("FLAG", Has(Things(target.entity, (yes,))), "flag")  # beside a "Maybe"
        term = Term(Things(target.entity), Field(target))
        role = attribute_role(target, lexicon)
        if "reordered" in notes and _is_key_of(covered[1:], target, lexicon):
            return  # "the ids of orders" is no one name, but a column and its things
        tag = f"{target.kind}-verb" if shape in ("participle", "verb") else target.kind
        if role == "reference" and word_class("generic").isdisjoint(covered):
            tag = "reference-as-thing"
        yield sense("ATTRIBUTE", term, tag, f"is={role}", *[f"only-owner={role}"] * only_owner)
        if (
            target.kind is Kind.DATE
            and shape == "plural"
            and strength > 0.5
            and _names_event(covered, own)
        ):
            # "Cancellations" are the rows that have a cancel date.
            happened = (Present(Field(target)),) * target.has_missing
            yield sense("ENTITY", Things(target.entity, happened), "entity-plural", "is=event")


def _header_senses(
    name: Name, chain: tuple[Match, ...], words: list[Word], lexicon: Lexicon
) -> Iterator[Sense]:
    """A few words name a column headed by a sentence, as surely as they single it out."""
    column, start, end = name.target, chain[0].start, chain[-1].end
    assert isinstance(column, Attribute)
    covered = [word for match in chain for word in match.words]
    rivals = {n.target for n in lexicon.names[covered[0]] if set(covered) <= set(n.words)}
    is_light = words[start].weight is not Weight.CONTENT or words[start].text in function_phrases()
    share = 1 if len(covered) == len(name.words) else 0.9 if len(rivals) == 1 else 0.75
    strength = min(STRENGTH[match.kind] for match in chain) * share
    if strength < 0.5 or (is_light and len(chain) == 1):
        return
    notes = [f"header={'own' if len(rivals) == 1 else 'shared'}", f"words={min(end - start, 3)}"]
    notes += [f"match={match.kind}" for match in chain]
    kinds = tuple(f"name:match={match.kind}" for match in chain)
    yes = IsTrue(Field(column)) if column.kind is Kind.FLAG else affirmative(column, lexicon)
    is_meant = len(rivals) == 1 or len(chain) > 1  # a word of many headers says yes to none
    meanings: list[tuple[str, object, str]] = [
        ("ATTRIBUTE", Term(Things(column.entity), Field(column)), column.kind)
    ]
    meanings += [("FLAG", Has(Things(column.entity, (yes,))), "flag")] if yes and is_meant else []
    for terminal, meaning, tag in meanings:
        features = (*(f"{terminal}:{note}" for note in notes), *kinds)
        sense = Sense(start, end, terminal, meaning, tag, features, column, strength)
        sense.is_guess = any(_is_guess(match, words) for match in chain)
        yield sense


def _has_empty_head(name: Name) -> bool:
    """`address_1` is an address, and the rows of `constituency_results` are constituencies."""
    head = name.words[-1]
    return head.isdigit() or (isinstance(name.target, Entity) and head in word_class("rows"))


def _has_caption(code: Target) -> bool:
    """Of a `state_code` and a `state_name`, the second is what "state" asks for."""
    if not isinstance(code, Attribute):
        return False
    captions = [(*code.words[:-1], last) for last in ("name", "description")]
    return any(other.words in captions for other in code.entity.attributes)


def _is_sole(entity: Entity, lexicon: Lexicon) -> bool:
    """Whether its last word ends no other table's name, so that "makes" are the vehicle makes."""
    head = lexicon.words_of[entity][-1]
    tables = {name.target for name in lexicon.names[head] if name.words[-1] == head}
    return not any(
        isinstance(other, Entity) and other.tier is Tier.ORIGINAL for other in tables - {entity}
    )


def _is_named_as_figure(entity: Entity) -> bool:
    """In a table `rainfall` with a column `rainfall`, the word is seldom for the rows."""
    return any(a.kind is Kind.MEASURE and a.words == entity.words for a in entity.attributes)


def _is_key_of(said: list[str], column: Attribute, lexicon: Lexicon) -> bool:
    parents = [step.target for step in lexicon.graph.steps_through(column)]
    owners = [*parents, *[column.entity] * (column.kind is Kind.IDENTIFIER)]
    return any(lexicon.words_of[owner] == tuple(said) for owner in owners)


def _names_event(covered: list[str], own: Words) -> bool:
    timely = word_class("generic") | {"day", "month", "birth", "birthday"}
    return timely.isdisjoint(covered) and not set(covered) <= set(own)


def _is_no_name(name: Name, joiners: list[str], opening: list[Word]) -> bool:
    """ "Sales by rep" are no sales reps, and "no licence" is no licence number."""
    written = getattr(name.target, "words", None) or getattr(name.target, "role", ())
    if any(word in _PARTING and word not in written for word in joiners):
        return not any(word in synonym for synonym in name.target.synonyms for word in joiners)
    return opening[0].text == "no" and opening[-1].text != "of"


def _voice(word: Word, following: str, kind: str, link: Link) -> Voice:
    """Who is in the role: the subject of "manages", but the object of "reports to"."""
    is_passive = following == "by" and is_participle(word.text)
    if (
        is_passive
        or "to" in (word.text, following)
        or following == "under"
        or word.lemmas[0] == "work"
    ):
        return "object"
    if link.role[-1:] == ("by",) and can_be(word.text, "verb"):
        return "subject"
    is_verb = kind != "same" and can_be(word.text, "verb") and link.role[-1:] != ("to",)
    is_agent = word.lemmas[0].endswith(("er", "or", "ss")) and word.part != "verb"
    return "subject" if is_verb and not is_agent and not is_participle(word.text) else "noun"


def _is_guess(match: Match, words: list[Word]) -> bool:
    """A noun that is only near a name is more often another thing: a city is not a country."""
    is_loose = match.kind.startswith("near") or match.kind == "broader"
    return match.kind == "initials" or (is_loose and words[match.end - 1].part != "verb")


def _gap(word: str, name: Name, own: Words, said: set[str]) -> str:
    """What kind of word of a name was left unsaid."""
    if word in own:
        return "owner"
    if word in word_class("generic"):
        return f"generic-{word}"
    is_scaled = magnitude(name.words[1:]) > 1  # "budget dollar millions"
    if is_scaled and (magnitude((word,)) > 1 or unit_named(word)):
        return "generic-unit"
    *front, last = name.words
    has_unit = bool(front and getattr(name.target, "unit", None) and unit_named(last))
    if has_unit and word == last:
        return "generic-unit"
    place = "head" if word == (front[-1] if has_unit else last) else "modifier"
    return f"{place}-said-elsewhere" if word in said else place


def attribute_role(attribute: Attribute, lexicon: Lexicon) -> str:
    if lexicon.graph.steps_through(attribute):
        return "reference"
    if attribute in attribute.entity.labels:
        return "label"
    return "key" if attribute in attribute.entity.key else attribute.kind


def taught_senses(words: list[Word], lexicon: Lexicon) -> Iterator[Sense]:
    for start, first in enumerate(words if lexicon.taught else ()):
        for form in dict.fromkeys((first.text, *first.lemmas)):
            for phrase, taught in lexicon.taught.get(form, ()):
                said = words[start : start + len(phrase)]
                pairs = zip(phrase, said, strict=False)
                if len(said) == len(phrase) and all(p in (w.text, *w.lemmas) for p, w in pairs):
                    features = ("taught", *["taught:longer"] * (len(phrase) - 1))
                    tag = _TAUGHT_TAGS.get(taught.terminal, "taught")
                    end = start + len(phrase)
                    yield Sense(
                        start, end, taught.terminal, taught.meaning, tag, features, taught.target
                    )
