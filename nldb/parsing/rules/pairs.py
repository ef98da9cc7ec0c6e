"""One thing said of two links or of two columns, which is said of each."""

from __future__ import annotations

from nldb.domain.model import Kind, Link, Step
from nldb.language.meanings import Features, Has, Role, Term
from nldb.language.vocabulary import word_class
from nldb.language.wording import Wording
from nldb.logic.form import AnyOf, OneOf, Related, Set, Things
from nldb.logic.sets import either, intersect, is_whole, rows_of
from nldb.logic.values import kind_of
from nldb.parsing.drafts import Predicate
from nldb.parsing.grammar import Options, rule, worded
from nldb.parsing.scene import Scene
from nldb.parsing.semantics.binding import bind, say_of
from nldb.parsing.semantics.implicit import dates_of
from nldb.words.morphology import is_participle, lemmas

Roles = tuple[Link, Link, bool]  # and whether both must hold


@worded
def two_roles(scene: Scene, wording: Wording, first: Role | Things, second: Role) -> Options[Roles]:
    link = second.link
    if isinstance(first, Role):
        others = [first.link]
    else:  # "the pilot or copilot": the link that has no role of its own
        steps = scene.graph.steps_from(link.child)
        others = [s.link for s in steps if s.up and s.target is first.entity and not s.link.role]
    # "To and from" is either way.
    both = wording.holds("and") and (wording.has("both") or not wording.holds("way"))
    return [
        ((other, link, both), ())
        for other in others
        if other is not link and (other.child, other.parent) == (link.child, link.parent)
    ]


@rule
def in_roles(scene: Scene, roles: Roles, fillers: Set) -> Options[Predicate]:
    *links, both = roles
    child, options = links[0].child, list[tuple[Predicate, Features]]()
    for rows, features in bind(scene, Has(fillers), links[0].parent):
        each = tuple(Related(Step(link, True), rows) for link in roles[:2])
        options.append((Has(Things(child, each if both else (AnyOf(each),))), features))
    return options if fillers.entity is not child and not is_whole(fillers) else []


@rule
def fills_roles(scene: Scene, fillers: Set, roles: Roles) -> Options[Predicate]:
    return in_roles(scene, roles, fillers)


@rule
def has_roles(scene: Scene, roles: Roles) -> Options[Predicate]:
    """ "Is both a buyer and a seller", though not in one deal."""
    each = tuple(Related(Step(link, False), Things(link.child)) for link in roles[:2])
    return [(Has(Things(roles[0].parent, each if roles[2] else (AnyOf(each),))), ())]


@rule
def in_either_column(scene: Scene, first: Term, second: Term, value: Has) -> Options[Predicate]:
    """ "Origin or destination Oslo"."""
    match value.things:
        case Things(entity, (OneOf(column, stored),)) if column in (first.value, second.value):
            if first.value != second.value and first.source == second.source == Things(entity):
                tests = tuple(OneOf(term.value, stored) for term in (first, second))
                return [(Has(Things(entity, (AnyOf(tests),))), ())]
    return []


@worded
def each_passes(
    scene: Scene, wording: Wording, first: Term | Has, second: Term | Has, test: Predicate
) -> Options[Predicate]:
    terms = [side for side in (first, second) if isinstance(side, Term)]
    kinds = {kind_of(term.value) for term in terms}
    entity = terms[0].source.entity
    is_either, are_events = wording.holds("or") > wording.holds("and"), kinds == {Kind.DATE}
    are_verbs = sum(map(is_participle, wording.own)) > 1
    if first == second or len(kinds) > 1 or not (is_either or (are_events and are_verbs)):
        return []
    sides: list[Things] = []
    features: Features = ()
    for side in (first, second):
        if (side.source if isinstance(side, Term) else side.things).entity is not entity:
            return []
        # To be opened in a year is to have begun then, and not to be open now.
        is_begun = side is first and not word_class("beginning").isdisjoint(lemmas(wording.own[0]))
        said = Has(Things(entity)) if is_begun and isinstance(side, Has) else side
        bound = _passing(scene, said, test, terms[0])
        if not bound:
            return []
        sides.append(bound[0][0])
        features = features or bound[0][1]
    one, other = (side.where for side in sides)
    return [(Has(Things(entity, either(one, other) if is_either else one + other)), features)]


def _passing(scene: Scene, side: Term | Has, test: Predicate, fellow: Term) -> Options[Things]:
    entity = fellow.source.entity
    if isinstance(side, Term):
        said = say_of(scene, side, test)[:1]
        return [
            (p.things, f) for p, f in said if isinstance(p, Has) and isinstance(p.things, Things)
        ]
    # A state with no date of its own, such as "completed", goes by the thing's other date.
    return [
        (intersect(rows_of(side.things), dated), features)
        for date, _ in dates_of(scene, entity)
        if date.source.entity is entity and date.value != fellow.value
        for dated, features in _passing(scene, date, test, fellow)
    ]
