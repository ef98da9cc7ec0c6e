"""Every way to read a turn after the first: afresh, as a change, or about the same things."""

from __future__ import annotations

from dataclasses import replace

from nldb.dialogue.context import Context, Turn
from nldb.dialogue.edits import edits
from nldb.language.meanings import Has, Term
from nldb.language.senses import Sense, Weight
from nldb.language.vocabulary import word_class
from nldb.logic.form import Field, Groups, Query, Set, Thing, Things
from nldb.logic.sets import is_named, is_whole, rows_of
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.scene import Scene, noted
from nldb.ranking.agreement import cut_of, shape_of

EXTRA_COLUMNS = 2


def follow_ups(scene: Scene, draft: Draft, used: list[Sense], context: Context) -> Options[Query]:
    turn = context.turns[0]
    own = {referent.things for referent in turn.referents if referent.is_main}
    points = any(sense.terminal == "PREVIOUS" for sense in used)
    # "Sort them by name" is about the answer itself, and not a new listing of its things.
    rest = _without_pointer(draft, own) if points else draft
    ways = [("new", assemble(scene, draft))]
    starts_afresh = scene.says("anyway") and not points
    if rest is not None and (points or not (starts_afresh or _is_whole_request(scene))):
        ways += edits(scene, rest, turn)
    if draft.outputs and not points and not starts_afresh:
        ways.append(("about", _about_the_same(scene, draft, turn)))
    notes = _circumstances(scene, draft, turn.form, points)
    return [
        (
            query if way == "new" and not points else _still_named(query, turn),
            (
                *features,
                f"edit:{way}",
                *(f"edit:{way}&{n}" for n in notes),
                *_drift(way, query, turn),
            ),
        )
        for way, options in ways
        for query, features in scene.best(options, 3 if way == "new" else 2)
        if way == "new" or query != turn.form
    ]


def _circumstances(scene: Scene, draft: Draft, before: Query, points: bool) -> list[str]:
    """What bears on how a turn relates to the one before."""
    words = scene.lattice.words
    first = next((w for w in words if w.text.isalnum() and w.weight is not Weight.FILLER), words[0])
    opening = first.text if first.is_glue or first.text in word_class("cue") else "_"
    if any(s.tag == "entity-plural" and s.strength == 1 for s in scene.lattice.covering[0]):
        opening = "things"
    is_sentence = scene.says("what", "which", "who", "how", "when", "where", "list", "show", "find")
    is_sentence = is_sentence and not scene.says("about")
    parts = (draft.outputs, draft.keys, draft.predicates, draft.order or draft.cut)
    sort = "".join(letter for letter, part in zip("okps", parts, strict=True) if part)
    return [
        f"length={min(len(scene.lattice.words) // 2, 5)}",
        f"points={points}",
        f"opens={opening}",
        f"parts={sort}&sentence={is_sentence}&points={points}",
        f"after={shape_of(before)}&{cut_of(before)}",
        *sorted(word_class("cue") & scene.said),
    ]


def _drift(way: str, query: Query, turn: Turn) -> list[str]:
    """How far a reading strays from the question before."""
    before = turn.form
    is_same = query.source.entity is before.source.entity
    notes = [f"edit:{way}&same-things={is_same}&same-shape={shape_of(query) == shape_of(before)}"]
    if way == "new" and is_whole(rows_of(query.source)):
        notes.append(f"edit:new&everything&after-some={not is_whole(rows_of(before.source))}")
    return notes


def _still_named(query: Query, turn: Turn) -> Query:
    """After a list of people, "their phone numbers" still says whose each is."""
    source, thing, before = query.source, Thing(query.source.entity), turn.form
    if any(referent.is_main and referent.is_single for referent in turn.referents):
        return query
    was_listed = isinstance(before.source, Things) and thing in before.outputs
    if (
        not was_listed
        or not isinstance(source, Things)
        or source.entity is not before.source.entity
    ):
        return query
    known_by = {thing, *map(Field, source.entity.shown)}
    if (
        is_named(source)
        or known_by.intersection(query.outputs)
        or len(known_by) > EXTRA_COLUMNS + 1
    ):
        return query
    return replace(query, outputs=(thing, *query.outputs))


def _is_whole_request(scene: Scene) -> bool:
    """ "List the suppliers" and "how many are there" start afresh, unless a word ties them back."""
    said = [word.text for word in scene.lattice.words if word.text.isalnum()]
    names_things = any(s.terminal == "ENTITY" and s.strength >= 0.9 for s in scene.lattice.senses)
    opens = said[:1] == ["list"] or (said[:2] == ["how", "many"] and said[-2:] == ["are", "there"])
    return opens and names_things and word_class("tying").isdisjoint(said)


def _without_pointer(draft: Draft, own: set[Set]) -> Draft | None:
    outputs = tuple(o for o in draft.outputs if not (isinstance(o, Term) and _is_just(o, own)))
    predicates = tuple(p for p in draft.predicates if not (isinstance(p, Has) and p.things in own))
    outputs = tuple(
        replace(o, source=Things(o.source.entity)) if isinstance(o, Term) and o.source in own else o
        for o in outputs
    )
    rest = replace(draft, outputs=outputs, predicates=predicates)
    return rest if rest not in (draft, Draft()) else None


def _is_just(term: Term, own: set[Set]) -> bool:
    is_itself = type(term.value) is Thing and not term.value.path
    return term.source in own and (is_itself or isinstance(term.source, Groups))


def _about_the_same(scene: Scene, draft: Draft, turn: Turn) -> Options[Query]:
    """ "Who was the customer?": a whole question, of the things that the last one was about."""
    options: Options[Query] = []
    for referent in turn.referents[:3]:
        if not is_whole(referent.things) and referent.role != "value":
            limited = replace(draft, predicates=(*draft.predicates, Has(referent.things)))
            sources = [getattr(output, "source", None) for output in draft.outputs]
            bare = all(source is None or is_whole(source) for source in sources)
            notes = (
                f"about:{referent.role}&single={referent.is_single}",
                f"about:bare={bare and not draft.predicates}&single={referent.is_single}",
                f"about:the={scene.says('the')}&plural={scene.says_plural}",
            )
            options += noted(assemble(scene, limited)[:1], *notes)
    return options
