"""What else a table's rows are called, by the evidence of its columns, labels and neighbours."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from nldb.domain.inference.abbreviations import abbreviates
from nldb.domain.inference.attributes import is_key_name
from nldb.domain.inference.entities import own_words, singulars
from nldb.domain.model import Attribute, Entity, Kind, Tier
from nldb.domain.shapes.cues import says
from nldb.domain.shapes.editor import Editor
from nldb.domain.text import fold, word_set
from nldb.words.dictionary import can_be, is_word, names_person, part_of_speech
from nldb.words.morphology import is_participle
from nldb.words.store import listed_words

_OF_ITSELF = listed_words("entities.txt", "of itself")
_TIMES = listed_words("entities.txt", "before date")
_FIRMS = listed_words("entities.txt", "firm")
_PAPERS = listed_words("entities.txt", "paper")
_NOT_ON_PAPER = listed_words("entities.txt", "not on paper")
_MARKINGS = listed_words("entities.txt", "before number")
_TAKING_PART = word_set("result entry registration signup")
_STAFF = word_set("employee staff personnel worker agent")
_SERVED = listed_words("entities.txt", "served")
_FEWEST_LABELS = 3
_USUAL = 0.8


def add_other_names(editor: Editor) -> None:
    tables = [e for e in editor.domain.entities if e.tier is Tier.ORIGINAL and e.row_count]
    taken = {name[-1] for entity in tables for name in (entity.words, *entity.synonyms)}
    taken |= {word for link in editor.domain.links for word in link.role[-1:]}
    for entity in tables:
        _name_remainder(editor, entity, taken)
        _name_by_own_values(editor, entity)
    found = {entity: dict.fromkeys(_nouns(editor, entity, tables)) for entity in tables}
    claims = Counter(noun for nouns in found.values() for noun in nouns)
    for entity, nouns in found.items():
        entity.synonyms += tuple((n,) for n in nouns if claims[n] == 1 and n not in taken)


def name_by_event(editor: Editor, entity: Entity) -> None:
    """Rows with a `fire_date` and a `fire_time` are fires, whatever the table is called."""
    date = entity.default_date
    if date is None or entity.labels or len(date.words) != 2 or date.words[1] != "date":
        return
    noun = date.words[:1]
    is_borne_out = any(a.words in ((*noun, "time"), (*noun, "type")) for a in entity.attributes)
    names = {name for e in editor.domain.entities for name in (e.words[-1:], *e.synonyms)}
    is_event = can_be(noun[0], "noun") and not says(noun, "moment", "start", "end", "arrival")
    if is_borne_out and is_event and noun not in names and not is_participle(noun[0]):
        entity.synonyms += (noun,)


def _name_remainder(editor: Editor, sheet: Entity, taken: set[str]) -> None:
    """With the audits taken out of a sheet of them, its `finding_` columns say what is left."""
    parents = [link.parent for link in editor.parents_of(sheet) if link.is_inline]
    wholes = [parent for parent in parents if parent.words[-1] in sheet.words]
    stems = [noun for noun in _described(sheet) if noun not in taken]
    if wholes and len(stems) == 1 and sheet.words[-1] != "line":
        wholes[0].synonyms += (sheet.words,) * (sheet.words[-1] == wholes[0].words[-1])
        sheet.words = (stems[0],)
        taken.add(stems[0])
        own = [a for a in sheet.attributes if singulars(a.words)[0] == stems[0]]
        if all(attribute.has_missing for attribute in own):  # an audit that found nothing
            sheet.presence = own[0]


def _name_by_own_values(editor: Editor, entity: Entity) -> None:
    """A table `nrs`, most of whose rows have the grade "Nurse", is one of nurses."""
    (short, *others) = entity.words
    if others or is_word(short) or not entity.is_person:
        return
    kinds = (a for a in entity.attributes if a.kind is Kind.CATEGORY)
    held = (fold(str(value)) for kind in kinds for value in editor.commonest(kind)[:3])
    noun = next((w for w in held if is_word(w) and abbreviates(short, w)), "")
    for table in editor.domain.entities if noun else ():
        named: list[Entity | Attribute] = [table, *table.attributes]
        for part in (part for part in named if short in part.words):
            part.synonyms += (part.words,)
            part.words = tuple(noun if word == short else word for word in part.words)


def _nouns(editor: Editor, entity: Entity, tables: list[Entity]) -> Iterator[str]:
    dated = entity.default_date.words if entity.default_date else ()
    yield from (n for n in _described(entity) if dated == (n, "date") and n not in _TIMES)
    if entity.labels and not entity.is_person:
        yield from _sorts_of_place(entity)
        yield from _last_word_of_labels(editor, entity)
    if len(entity.key) == 1 and entity.labels and entity.key[0].words[1:] == ("code",):
        yield from filter(_is_thing, singulars(entity.key[0].words[:1]))  # job types by `job_code`
    if len(entity.labels) == 1 and not entity.is_person and entity.labels[0].unique:
        (noun, *rest) = entity.labels[0].words  # dispensings by their `prescription_number`
        yield from [noun] * (rest == ["number"] and _is_thing(noun) and noun not in _MARKINGS)
    if _is_paper(entity):
        yield singulars(entity.words)[0]
    if entity.is_person and entity.words[-1] in _TAKING_PART:
        yield "participant"
    if _holds_staff(editor, entity, tables):
        yield from ("employee", "staff")


def _described(entity: Entity) -> list[str]:
    """The nouns of which it has several plain facts: a `crash_date` and a `crash_time`."""
    names = (singulars(attribute.words) for attribute in entity.attributes)
    uses = Counter(name[0] for name in names if len(name) == 2 and name[1] in _OF_ITSELF)
    return [noun for noun, count in uses.items() if count > 1 and _is_thing(noun)]


def _is_paper(entity: Entity) -> bool:
    """Whether it is named as the paperwork of something: expense claims are of expenses."""
    if len(entity.words) != 2 or entity.words[1] not in _PAPERS:
        return False
    noun = singulars(entity.words)[0]
    is_column = any(singulars(a.words) in ((noun,), (noun, "name")) for a in entity.attributes)
    return can_be(noun, "noun") and not (
        is_column or names_person(noun) or noun in _OF_ITSELF | _NOT_ON_PAPER
    )


def _sorts_of_place(entity: Entity) -> Iterator[str]:
    """Permits that go by a `business_name` and have a `facility_type` are of those."""
    for attribute in entity.attributes if not is_key_name(entity.labels[0].words) else ():
        words = singulars(attribute.words)
        is_own = attribute in entity.labels or words[-1] == "type"
        if is_own and len(words) == 2 and words[0] in _FIRMS:
            yield words[0]
        elif attribute in entity.labels and words == ("doing", "business", "as"):
            yield "business"


def _last_word_of_labels(editor: Editor, entity: Entity) -> Iterator[str]:
    """Sites called "Elm School" and "Oak School" are schools."""
    (label, *others) = entity.labels
    if others or label.words[-1] != "name" or entity.row_count < _FEWEST_LABELS:
        return
    names = [fold(str(value)).split() for value in editor.commonest(label)]
    lasts = Counter([w for w in name if w.isalpha()][-1] for name in names if _is_phrase(name))
    for noun, count in lasts.most_common(1):
        is_usual = count >= max(_FEWEST_LABELS, _USUAL * len(names))
        if is_usual and _is_thing(noun) and noun not in own_words(entity):
            yield singulars((noun,))[0]


def _holds_staff(editor: Editor, entity: Entity, tables: list[Entity]) -> bool:
    """Beside a larger table of customers, the few users of a system are those who work there."""
    if entity.words[-1] != "user" or any(other.words[-1] in _STAFF for other in tables):
        return False
    are_users = {link.child for link in editor.children_of(entity) if not link.role}
    served = [other for other in tables if other.words[-1] in _SERVED and other not in are_users]
    return any(other.row_count > 2 * entity.row_count for other in served)


def _is_phrase(name: list[str]) -> bool:
    return len(name) > 1 and any(map(str.isalpha, name))


def _is_thing(noun: str) -> bool:
    return len(noun) > 2 and part_of_speech(noun) == "noun" and noun not in _OF_ITSELF
