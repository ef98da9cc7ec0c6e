"""Every way to read a turn after the first: afresh, as a change, or about the same things."""

from __future__ import annotations

from dataclasses import replace

from nldb.dialogue.context import Context, Turn
from nldb.dialogue.edits import edits, merged
from nldb.dialogue.manner import Manner, manner_of
from nldb.dialogue.periods import RELATIVE
from nldb.dialogue.siblings import AS_BEFORE
from nldb.dialogue.states import dated_by_state
from nldb.domain.model import Kind
from nldb.language.meanings import Has, Term
from nldb.language.senses import Sense, Weight
from nldb.language.vocabulary import word_class
from nldb.logic.form import (
    Aggregate,
    Condition,
    Field,
    Groups,
    OneOf,
    Present,
    Query,
    Related,
    Set,
    Thing,
    Things,
)
from nldb.logic.node import walk
from nldb.logic.row_sets import attributes_in
from nldb.logic.sets import is_named, is_whole, rows_of
from nldb.logic.values import attribute_of, kind_of
from nldb.parsing.drafts import Draft
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.assembly import assemble
from nldb.parsing.scene import Scene, noted, remembered
from nldb.ranking.agreement import cut_of, shape_of
from nldb.ranking.degeneracy import SAME_AGAIN
from nldb.words.morphology import is_plural

EXTRA_COLUMNS = 2
_SUBSTITUTIONS = ("swap", "rekey", "replace")
_ADDITIONS = ("add", "narrow", "merge", "subgroup")


def follow_ups(scene: Scene, draft: Draft, used: list[Sense], context: Context) -> Options[Query]:
    turn = context.turns[0]
    if _misses_relative_period(scene, used):
        return []
    manner = _manner(scene, turn.form)
    own = {referent.things for referent in turn.referents if referent.is_main}
    points = any(sense.terminal == "PREVIOUS" for sense in used)
    # "Sort them by name" is about the answer itself, and not a new listing of its things.
    rest = _without_pointer(draft, own) if points else draft
    afresh = assemble(scene, draft)
    is_change = any(sense.terminal == "_REPLACED" for sense in used)
    ways = [] if is_change or _is_bare_sequel(used, manner, turn.form) else [("new", afresh)]
    builds_on = points or not (manner.is_whole or scene.lattice.says("anyway"))
    if not builds_on and any(AS_BEFORE in sense.features for sense in used):
        return []  # a whole question inherits nothing
    if builds_on:
        if rest is not None:
            for way, options in edits(scene, rest, turn, manner):
                ways.append((way, options + dated_by_state(options, context, used)))
        if draft.outputs and not (points or is_change):
            ways.append(("about", _about_the_same(scene, draft, turn)))
        if manner.adds:
            ways.append(("merge", merged(turn.form, afresh)))
    if manner.repairs and any(options for way, options in ways if way in _SUBSTITUTIONS):
        ways = [(way, options) for way, options in ways if way not in _ADDITIONS]
    if manner.nests and any(options for way, options in ways if way == "subgroup"):
        ways = [(way, options) for way, options in ways if way == "subgroup"]
    names_figure = any(_is_figure(sense) for sense in used)
    notes = _circumstances(scene, draft, turn.form, points)
    notes += _echoes(used, turn.form)
    recalled = _recalled_columns(used, turn.form)
    if manner.selects and not any(sense.terminal in ("ENTITY", "PREVIOUS") for sense in used):
        notes.append(f"no-subject&after-cut={turn.shown != turn.form}")  # "how many failed?"
    notes += [name for name, holds in manner._asdict().items() if holds]
    return [
        (
            query if way == "new" and not points else _still_named(query, turn),
            (
                *features,
                f"edit:{way}",
                *(f"edit:{way}&{n}" for n in notes),
                *_drift(way, query, turn),
                *_idleness(way, query, turn.form, points),
                *recalled,
                *([] if names_figure else _carried_figure(query, turn.form)),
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
    is_sentence = scene.lattice.says(
        "what", "which", "who", "how", "when", "where", "list", "show", "find"
    )
    is_sentence = is_sentence and not scene.lattice.says("about")
    parts = (draft.outputs, draft.keys, draft.predicates, draft.order or draft.cut)
    sort = "".join(letter for letter, part in zip("okps", parts, strict=True) if part)
    return [
        f"length={min(len(scene.lattice.words) // 2, 5)}",
        f"points={points}",
        f"opens={opening}",
        f"parts={sort}&sentence={is_sentence}&points={points}",
        f"after={shape_of(before)}&{cut_of(before)}",
        *sorted(word_class("cue").intersection(word.text for word in words)),
    ]


def _echoes(used: list[Sense], before: Query) -> list[str]:
    """What a turn says again. One that repeats the last one's values needs nothing from it."""
    tests = {item for item in walk(before) if type(item) is OneOf}
    columns = {attribute_of(test.value) for test in tests}
    values = [sense for sense in used if sense.terminal == "VALUE"]
    nouns = {sense.target for sense in used if sense.terminal == "ENTITY"}
    noun = "same" if before.source.entity in nouns else "other" if nouns else "none"
    if any(not tests.isdisjoint(walk(sense.meaning)) for sense in values):
        value = "same"
    else:
        value = "rival" if any(s.target in columns for s in values) else "other" * bool(values)
    return [f"noun={noun}&after-some={not is_whole(rows_of(before.source))}", f"value={value}"]


def _drift(way: str, query: Query, turn: Turn) -> list[str]:
    """How far a reading strays from the question before."""
    before = turn.form
    is_same = query.source.entity is before.source.entity
    notes = [f"edit:{way}&same-things={is_same}&same-shape={shape_of(query) == shape_of(before)}"]
    if way == "new" and is_whole(rows_of(query.source)):
        notes.append(f"edit:new&everything&after-some={not is_whole(rows_of(before.source))}")
    return notes


def _idleness(way: str, query: Query, before: Query, points: bool) -> list[str]:
    """Nobody asks again for just what they were given."""
    if way == "new":
        is_same = (rows_of(query.source), query.outputs) == (rows_of(before.source), before.outputs)
        return [SAME_AGAIN] * (points and is_same and query.order == before.order)
    old = set(walk(before.source))
    added = [part for part in walk(query.source) if part not in old and isinstance(part, Condition)]
    is_bare = bool(added) and all(type(test) in (Present, Related) for test in added)
    return ["edit:tests-only-presence"] * (is_bare and query.outputs == before.outputs)


def _recalled_columns(used: list[Sense], before: Query) -> list[str]:
    """After a question on downtime hours, "how many hours" are those, and not hours of sun."""
    columns = attributes_in(before)
    return [
        f"edit:loose-column&used-before={sense.target in columns}"
        for sense in used
        if sense.terminal == "ATTRIBUTE" and sense.strength < 1 and _is_figure(sense)
    ]


def _is_figure(sense: Sense) -> bool:
    is_measure = isinstance(sense.meaning, Term) and kind_of(sense.meaning.value) is Kind.MEASURE
    return is_measure or sense.terminal in ("_COUNT", "_HOW_MUCH", "FIGURE", "DOER", "FUNCTION")


def _carried_figure(query: Query, before: Query) -> list[str]:
    """ "Which month was highest" goes by the figure that was last given."""
    best = query.source.best
    given = {(o.function, attribute_of(o)) for o in before.outputs if type(o) is Aggregate}
    if best is None or not given or kind_of(best.value) is not Kind.MEASURE:
        return []
    ranking = getattr(best.value, "function", None), attribute_of(best.value)
    return [f"edit:ranks-by-last-figure={ranking in given}"]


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


@remembered
def _manner(scene: Scene, before: Query) -> Manner:
    return manner_of(scene.lattice.words, scene.lattice.senses, before)


def _misses_relative_period(scene: Scene, used: list[Sense]) -> bool:
    """After a question on March, "the previous month" is February and nothing else."""
    is_said = any(sense.tag == RELATIVE for senses in scene.lattice.covering for sense in senses)
    return is_said and not any(sense.tag == RELATIVE for sense in used)


def _is_bare_sequel(used: list[Sense], manner: Manner, before: Query) -> bool:
    """ "And transfers?", after a count of the loans of 2024, does not ask for all transfers."""
    is_figure = isinstance(before.source, Groups) and not is_whole(before.source.members)
    is_bare = [sense.terminal for sense in used] == ["ENTITY"]
    return manner.is_elliptical and is_figure and is_bare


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
    are_many = any(s.tag == "entity-plural" and s.strength == 1 for s in scene.lattice.senses)
    passed = ("listed", "counted") if _asks_of_the_extreme(scene, draft, turn) else ("listed",)
    for referent in [r for r in turn.referents if r.role not in passed][:3]:
        if not is_whole(referent.things) and referent.role != "value":
            limited = replace(draft, predicates=(*draft.predicates, Has(referent.things)))
            sources = [getattr(output, "source", None) for output in draft.outputs]
            bare = all(source is None or is_whole(source) for source in sources)
            notes = (
                f"about:{referent.role}&single={referent.is_single}",
                f"about:bare={bare and not draft.predicates}&single={referent.is_single}",
                f"about:the={scene.lattice.says('the')}&plural={are_many}",
            )
            options += noted(assemble(scene, limited)[:1], *notes)
    return options


def _asks_of_the_extreme(scene: Scene, draft: Draft, turn: Turn) -> bool:
    """ "When was that?", after a minimum, is about the row that has it and no other."""
    is_plain = all(type(o) is Term and kind_of(o.value) is not Kind.MEASURE for o in draft.outputs)
    is_plain &= not (draft.keys or draft.predicates or draft.cut or draft.order)
    is_one = not any(is_plural(word.text) and not word.is_glue for word in scene.lattice.words)
    return is_plain and is_one and any(referent.role == "extreme" for referent in turn.referents)
