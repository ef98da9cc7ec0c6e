"""What a word that was not understood could mean: the question again, with a known word for it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from nldb.answer import Answer, Status
from nldb.database import Database
from nldb.dialogue.context import Context
from nldb.domain.model import Entity, Kind, Tier
from nldb.domain.text import fold
from nldb.language.lexicon import NEAR_COSINE, Lexicon
from nldb.words.dictionary import is_word
from nldb.words.kinship import cosine, vector
from nldb.words.morphology import is_plural, lemmas, plural

OFFERED = 4
TRIED = 8
_MOST_TABLES = 30
_VALUES_EACH = 20


def rewordings(database: Database, answer: Answer, context: Context) -> dict[str, str]:
    """For the first unknown word: each word that could stand for it, and the question then."""
    unknown = [mark for mark in answer.marks if not mark.correction]
    if answer.status is Status.ANSWERED or not unknown:
        return {}
    question, start, end = answer.question, unknown[0].start, unknown[0].end
    words = _alike(question[start:end].strip("\"'"), database.responder.lexicon, answer)
    tried = ((word, question[:start] + word + question[end:]) for word in words[:TRIED])

    def is_better(reworded: str) -> bool:
        reply = database.respond(reworded, context, run=False).answer
        left = sum(not mark.correction for mark in reply.marks)
        return left < len(unknown) and (left > 0 or reply.status is not Status.DECLINED)

    return dict(islice((pair for pair in tried if is_better(pair[1])), OFFERED))


def _alike(typed: str, lexicon: Lexicon, answer: Answer) -> list[str]:
    """Stored values that are spelt like it, and then names and values that are near in sense."""
    phrase = fold(typed)
    hits = [] if is_word(phrase) and typed.islower() else lexicon.values.nearest(phrase)
    spelt = [hit.stored[0].strip() for hit in hits]
    about = [reading.form.source.entity for reading in answer.readings]
    others = sorted(lexicon.domain.entities, key=lambda entity: -entity.prominence)
    entities = dict.fromkeys([*about, *(e for e in others if e.tier is Tier.ORIGINAL)])
    head = phrase.rpartition(" ")[2]
    tables = list(islice(entities, _MOST_TABLES))
    names = [name for entity in tables for name in _names(entity, is_plural(head))]
    for entity in tables:
        kinds = [Kind.LABEL, *[Kind.CATEGORY] * (entity in about or not about)]
        few = (a for a in entity.attributes if a.kind in kinds and a.distinct_count <= _VALUES_EACH)
        names += [value for a in few for value in lexicon.values.examples(a, _VALUES_EACH)]
    nearness = {name: _nearness(head, name) for name in names}
    near = sorted((n for n in nearness if nearness[n] >= NEAR_COSINE), key=lambda n: -nearness[n])
    return [word for word in dict.fromkeys(spelt + near) if fold(word) != phrase]


def _names(entity: Entity, are_many: bool) -> Iterator[str]:
    yield plural(entity.name) if are_many else entity.name
    yield from (a.name for a in entity.attributes if a.kind is not Kind.IDENTIFIER)


def _nearness(word: str, name: str) -> float:
    """The mean over the name's words, so that a long name does not win by one of them."""
    own, *others = (vector(lemmas(each)[0]) for each in (word or "?", *fold(name).split()))
    if own is None or not others:
        return 0.0
    return sum(cosine(own, other) for other in others if other is not None) / len(others)
