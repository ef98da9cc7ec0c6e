"""Features of a whole reading. Like all features, they name no word of any schema."""

from __future__ import annotations

from collections.abc import Iterator

from nldb.domain.model import Attribute, Entity, Kind, Link
from nldb.language.annotators.families import PIECED
from nldb.language.annotators.kinds import is_of_kind
from nldb.language.lattice import SURE
from nldb.language.measures import is_itemised, is_takings
from nldb.language.senses import Sense
from nldb.language.wording import cue_phrases
from nldb.logic.display import is_lookup
from nldb.logic.form import (
    Aggregate,
    Condition,
    Field,
    Function,
    Groups,
    Not,
    OneOf,
    Query,
    Related,
    Thing,
    Things,
)
from nldb.logic.sets import is_whole
from nldb.logic.values import is_kind, kind_of
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.grounding import is_additive
from nldb.ranking.agreement import agreement_features, shape_of
from nldb.ranking.degeneracy import degeneracy_features
from nldb.ranking.directions import direction_features
from nldb.ranking.outline import Outline
from nldb.ranking.timing import timing_features

_TRAITS = ("Best", "Order", "Not", "AnyOf", "Scalar", "Among", "Present", "count", "sum")


def form_features(scene: Scene, outline: Outline, used: list[Sense]) -> list[str]:
    form = outline.form
    shape = shape_of(form)
    features = [f"form:{shape}", *(f"form:{name}" for name in _TRAITS if outline.nodes[name])]
    said = (word.text for word in scene.lattice.words)
    features += [f"cue:{cue}&{shape}" for cue in sorted(cue_phrases("shaping").intersection(said))]
    opening = _opening(scene)
    features += agreement_features(scene.lattice.words, opening, outline, used)
    features.append(f"asks:{opening}&{shape}&{_sort_of(form.outputs[0])}")
    features.append(f"form:entities={min(len(outline.entities), 5)}")
    features += _coverage(scene, outline, used)
    features += direction_features(scene.lattice.words, outline, used)
    features += _oddities(outline, scene)
    features += degeneracy_features(scene.lattice.words, outline, used)
    if is_lookup(form) and any(
        s.tag == "entity-plural" and s.target is form.source.entity for s in used
    ):
        features.append("odd:plural-but-named")
    if is_lookup(form) and any(sense.tag in ("what", "who") for sense in used):
        features.append(f"odd:asks-{opening}-was-named")
    features += _kind_itself(scene, form, used)
    if _shows_the_verb(scene, form):
        features.append("odd:shows-the-verb")
    features += timing_features(scene, outline, used)
    return features


def _kind_itself(scene: Scene, form: Query, used: list[Sense]) -> Iterator[str]:
    """ "List the comedies" is not answered by the genre Comedy, nor by there being one of it."""
    entity = form.source.entity
    names = [s for s in used if s.tag == "name" and getattr(s.target, "entity", None) is entity]
    is_listing = any("ENTITY:contents" in sense.features for sense in scene.lattice.senses)
    if names and is_listing:
        yield "odd:whole-for-its-contents"
    if not names or any(s.target is entity and s.strength >= 0.7 for s in used):
        return
    is_echo = all(type(output) in (Thing, Field) for output in form.outputs)
    is_echo &= all(sense.terminal != "ATTRIBUTE" for sense in used)
    is_counted = form.outputs == (Aggregate(Function.COUNT),)
    if (is_echo or is_counted) and any(map(is_of_kind, scene.lattice.covering[names[0].start])):
        yield "odd:kind-for-its-things"


def _shows_the_verb(scene: Scene, form: Query) -> bool:
    """What Ida bought is not her orders, though "buy" names them."""
    lattice, entity = scene.lattice, form.source.entity
    if form.outputs != (Thing(entity),) or all(s.tag != "what" for s in lattice.covering[0]):
        return False
    naming = {s.tag for s in lattice.senses if s.target is entity and s.strength >= 0.55}
    return bool(naming) and naming <= {"entity-verb", "entity-participle"}


def _opening(scene: Scene) -> str:
    words = [word.text for word in scene.lattice.words]
    for index, word in enumerate(words):
        if word == "how":
            return " ".join(w for w in words[index : index + 2] if w in ("how", "many", "much"))
        if word in cue_phrases("request"):
            return word
    return "none"


def _sort_of(value: object) -> str:
    if type(value) is Thing:
        return "person" if value.entity.is_person else "thing"
    if type(value) is Aggregate:
        return value.function
    return value.attribute.kind if type(value) is Field else "computed"


def _coverage(scene: Scene, outline: Outline, used: list[Sense]) -> Iterator[str]:
    """Parts of the form that no word speaks of, and sure mentions that the form leaves out."""
    targets = {sense.target for sense in used}
    for part in outline.parts:
        if isinstance(part, Entity):
            if part not in targets:
                sort = "junction" if part.is_junction else "table"
                yield f"unsaid:{sort}&{scene.hint(part)}"
            if not part.row_count:
                yield "form:empty-table"
        elif isinstance(part, Attribute) and part not in targets:
            yield f"unsaid:attribute&{scene.hint(part)}"
        elif isinstance(part, Link) and part.is_audit and part not in targets:
            yield "unsaid:audit-link"
    sure = (
        s for s in scene.lattice.senses if s.strength >= 0.95 and s.terminal in ("ENTITY", "ROLE")
    )
    for target in dict.fromkeys(sense.target for sense in sure):
        if target not in outline.parts:
            yield f"left-out:{'role' if isinstance(target, Link) else 'entity'}"
    summed = (n.value for n in outline.items if type(n) is Aggregate and n.function is Function.SUM)
    paid = [sense.target for sense in used if sense.tag == "takings"] + [
        value.attribute.entity
        for value in summed
        if type(value) is Field and value.attribute not in targets and scene.follows
        if is_takings(value.attribute.entity, value, scene.lexicon)
    ]
    if any(type(e) is Entity and is_itemised(e, outline.entities, scene.lexicon) for e in paid):
        yield "odd:whole-amount-for-some-lines"
    taken = {index for sense in used for index in range(sense.start, sense.end)}
    for sense in scene.lattice.senses:
        if PIECED in sense.features and sense.start not in taken:
            rivals = (s.target for s in scene.lattice.covering[sense.start] if PIECED in s.features)
            yield from ["left-out:pieced"] * all(rival not in outline.parts for rival in rivals)
    weak = sum(sense.strength < SURE for sense in used if sense.target)
    yield f"form:weak-senses={min(weak, 3)}"
    named = [sense.target for sense in used if sense.terminal == "ATTRIBUTE"]
    yield from ["form:column-twice"] * (len(named) - len(set(named)))


def _oddities(outline: Outline, scene: Scene) -> Iterator[str]:
    form, source = outline.form, outline.form.source
    rows = source.members if isinstance(source, Groups) else source
    if isinstance(rows, Things):
        fixed = {c.value for c in rows.where if type(c) is OneOf and len(c.options) == 1}
        if fixed.issuperset(form.outputs):
            yield "odd:shows-what-was-given"
        elif not fixed.isdisjoint(form.outputs):
            yield "odd:also-shows-what-was-given"
        if any(type(o) is Aggregate and o.distinct and o.value in fixed for o in form.outputs):
            yield "odd:counts-what-was-given"
        named = any(type(v) is Field and v.attribute in rows.entity.labels for v in fixed)
        if named and form.outputs == (Thing(rows.entity),):
            yield "odd:lookup"
        if named and (source.best or form.outputs == (Aggregate(Function.COUNT),)):
            yield "odd:one-thing-ranked-or-counted"
            if any("implied:sold" in sense.features for sense in scene.lattice.senses):
                yield "odd:counts-kinds-of-what-was-sold"
    if isinstance(source, Groups):
        for key in source.keys:
            unique = type(key) is Field and not key.path and key.attribute.unique
            yield f"group-key:{kind_of(key)}&unique={unique}"
        yield f"group-keys={min(len(source.keys), 3)}"
    links = [node for node in outline.items if type(node) is Related]
    if any(type(node) is Not and _is_required(node.condition) for node in outline.items):
        yield "odd:lacks-what-all-have"
    for link in links:
        if any(type(c) is Related and c.step == link.step.back for c in link.things.where):
            is_meant = any(word.text == "same" for word in scene.lattice.words)
            yield f"odd:there-and-back&{'same' if is_meant else link.step.up}"
        # A talk has nothing to do with the tickets of its edition, unless they are spoken of.
        beside = (c.step for c in link.things.where if type(c) is Related and not c.step.to_one)
        for step in beside if link.step.up and not link.step.link.one_to_one else ():
            if step != link.step.back and not step.target.is_junction:
                yield f"odd:sideways-to={scene.hint(step.target)}"
    if isinstance(source, Things) and source.best and kind_of(source.best.value) is Kind.MEASURE:
        asked = [o for o in form.outputs if o not in (*source.best.within, source.best.value)]
        if asked and all(map(is_kind, asked)):
            # "Which brand sells most" adds up each brand's rows, and is not that of the best row.
            adds_up = is_additive(source.best.value)
            yield f"odd:kind-of-best-row&each={bool(source.best.within)}&adds-up={adds_up}"
    if _stays_in_list(form):
        yield "odd:items-for-their-owners"
    things = sum(type(output) is Thing for output in form.outputs)
    yield f"outputs:things={min(things, 2)}&others={min(len(form.outputs) - things, 2)}"
    if source.best and source.best.value in form.outputs and len(form.outputs) == 1:
        yield "odd:shows-only-its-rank"
    if any(
        type(o) is Thing and not (o.entity.labels or len(o.entity.key) == 1) for o in form.outputs
    ):
        yield "outputs:nameless"
    if any(type(o) is Field and o.attribute.kind is Kind.FLAG for o in form.outputs):
        yield "outputs:flag"


def _is_required(condition: Condition) -> bool:
    """Whether it only asks for a parent that every row has, as each line has its order."""
    if type(condition) is not Related or not condition.step.up or not is_whole(condition.things):
        return False
    return not any(column.has_missing for column in condition.step.link.child_columns)


def _stays_in_list(form: Query) -> bool:
    """ "How many have a pool" counts homes, and not the items of their lists."""
    rows = form.source
    if not isinstance(rows, Things) or not rows.entity.part_of:
        return False
    lists = (a.items for a in rows.entity.part_of[0].parent.attributes if a.items)
    given = {c.value for c in rows.where if type(c) is OneOf}
    is_bare = form.outputs in ((Thing(rows.entity),), (Aggregate(Function.COUNT),))
    return is_bare and any(Field(items) in given for items in lists)
