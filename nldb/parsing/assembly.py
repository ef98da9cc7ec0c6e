"""From a draft to a query: choosing the set that it ranges over, and placing each part on it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.model import Kind
from nldb.domain.paths import is_to_one, reverse
from nldb.language.meanings import (
    Change,
    Combined,
    Draft,
    Expression,
    Has,
    Predicate,
    Running,
    Share,
    Term,
    Total,
)
from nldb.logic.form import (
    Aggregate,
    Arithmetic,
    Field,
    Groups,
    Order,
    Present,
    Query,
    Set,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.sets import intersect, is_whole, relate, split_off
from nldb.logic.values import is_summary, path_of, seen_from
from nldb.parsing.binding import ANY_COUNT, is_about_figures, narrow
from nldb.parsing.grammar import Options
from nldb.parsing.joining import Joined, join, without_detour
from nldb.parsing.ordering import ordered
from nldb.parsing.placing import place, scalar
from nldb.parsing.recasting import has_figures, recast
from nldb.parsing.rules.expressions import restricted
from nldb.parsing.scene import Scene, noted, routes

KEPT = 3


def assemble(scene: Scene, draft: Draft) -> Options[Query]:
    if draft.revision:
        return []
    if not draft.outputs:
        return _things_tested(scene, draft)
    options: Options[Query] = []
    for plain, features in recast(scene, draft):
        options += noted(_assemble(scene, plain), *features)
    return scene.best(options, KEPT + 1)


def _things_tested(scene: Scene, draft: Draft) -> Options[Query]:
    """ "Stock < 5" asks for the things whose stock that is."""
    tested = next((p.things for p in draft.predicates if isinstance(p, Has)), None)
    if tested is None:
        return []
    shown = Term(Things(tested.entity), Thing(tested.entity))
    return noted(assemble(scene, replace(draft, outputs=(shown,))), "recast:things-tested")


def _assemble(scene: Scene, draft: Draft) -> Options[Query]:
    options: Options[Query] = []
    ranked = next((o for o in draft.outputs if isinstance(o, Term) and o.source.best), None)
    if ranked and draft.keys:
        options += _best_within(scene, draft, ranked)
    else:
        for narrowed, features in _narrowed_figures(scene, draft):
            options += noted(_queries(scene, narrowed), *features)
    return [
        (finished, features + more)
        for query, features in scene.best(options, KEPT)
        for finished, more in ordered(scene, query, draft)
    ]


def _narrowed_figures(scene: Scene, draft: Draft) -> Options[Draft]:
    """A condition that stands apart from the totals limits the rows of each."""
    options: Options[Draft] = [(draft, ())]
    if not has_figures(draft):
        return options
    for predicate in draft.predicates:
        if is_about_figures(predicate):
            continue
        narrowed: Options[Draft] = []
        for old, features in options:
            outputs = []
            for output in old.outputs:
                if not isinstance(output, Term) and output != ANY_COUNT:
                    choices = scene.best(restricted(scene, output, predicate), 1)
                    if not choices:
                        return []
                    output, features = choices[0][0], features + choices[0][1]
                outputs.append(output)
            rest = old.predicates
            if tuple(outputs) != old.outputs:
                rest = tuple(p for p in rest if p is not predicate)
            narrowed.append((replace(old, outputs=tuple(outputs), predicates=rest), features))
        options = narrowed
    return options


def _totals(expression: Expression) -> Iterator[Total]:
    match expression:
        case Total():
            yield expression
        case Combined():
            yield from _totals(expression.left)
            yield from _totals(expression.right)
        case Share() | Running() | Change():
            yield from _totals(expression.total)


def _queries(scene: Scene, draft: Draft) -> Options[Query]:
    terms = tuple(dict.fromkeys(o for o in (*draft.keys, *draft.outputs) if isinstance(o, Term)))
    figures = tuple(output for output in draft.outputs if not isinstance(output, Term))
    if not terms:
        return [] if any(map(is_about_figures, draft.predicates)) else _grand_totals(scene, figures)
    sorted_by_figure = any(s.expression and type(s.expression) is not Term for s in draft.order)
    summarising = bool(figures) or sorted_by_figure or any(map(is_about_figures, draft.predicates))
    if draft.keys and not summarising and not scene.says("by", "per", "each", "every"):
        return []
    options: Options[Query] = []
    for joined, joining in join(scene, terms):
        subjects = _subjects(scene, joined, figures) if summarising else [((*joined, figures), ())]
        for (subject, values, own), choice in subjects:
            for narrowed, features in _all_narrowed(scene, subject, draft.predicates):
                for placed, placing in _all_placed(scene, own, narrowed):
                    query = _query(scene, draft, terms, narrowed, values + placed)
                    note = (f"listing:keys={bool(draft.keys)}",) if not summarising else ()
                    options.append((query, joining + choice + features + placing + note))
    return options


def _query(
    scene: Scene, draft: Draft, terms: tuple[Term, ...], source: Set, values: tuple[Value, ...]
) -> Query:
    sorted_keys = values[: len(draft.keys)] if scene.says("by") else ()
    order = tuple(map(Order, sorted_keys))
    if isinstance(source, Things) and not any(map(is_summary, values)):
        source, values = without_detour(source, values, not draft.order and not draft.keys)
    else:
        order = ()
    if isinstance(source, Groups) and any(isinstance(o, Change) for o in draft.outputs):
        # The first period has none before it, and so no change to show.
        change = next(v for v in values if type(v) is Arithmetic and type(v.right) is Window)
        source = replace(source, having=(*source.having, Present(change.right)))
    outputs: list[Value] = []
    for index, value in enumerate(values):
        if index < len(terms) and terms[index].in_full and type(value) is Thing:
            shown = [a for a in value.entity.attributes if a.kind is not Kind.BLOB]
            outputs += [Field(attribute, value.path) for attribute in shown]
        else:
            outputs.append(value)
    return Query(source, tuple(dict.fromkeys(outputs)), order)


def _all_narrowed(scene: Scene, subject: Set, predicates: tuple[Predicate, ...]) -> Options[Set]:
    options: Options[Set] = [(subject, ())]
    for predicate in predicates:
        options = scene.best(
            [(new, f + more) for old, f in options for new, more in narrow(scene, old, predicate)],
            2,
        )
    return options


def _all_placed(
    scene: Scene, figures: tuple[Expression, ...], subject: Set
) -> Options[tuple[Value, ...]]:
    options: Options[tuple[Value, ...]] = [((), ())]
    for figure in figures:
        placed = place(scene, figure, subject, None)
        options = scene.best(
            [((*values, value), f + more) for values, f in options for value, more in placed], 2
        )
    return options


def _common_rows(figures: tuple[Expression, ...]) -> Set | None:
    """The rows that every total is taken over, or over some of."""
    sources = [total.source for figure in figures for total in _totals(figure) if total.source]
    if not sources or all(source == sources[0] for source in sources):
        return sources[0] if sources else None
    first = sources[0]
    if not all(isinstance(s, Things) and s.entity is first.entity for s in sources):
        return None
    wheres = [s.where if isinstance(s, Things) and not s.best else () for s in sources]
    return Things(first.entity, tuple(c for c in wheres[0] if all(c in w for w in wheres)))


def _grand_totals(scene: Scene, figures: tuple[Expression, ...]) -> Options[Query]:
    if any(isinstance(figure, Share) or figure == ANY_COUNT for figure in figures):
        return []
    if rows := _common_rows(figures):
        everything = Groups(rows)
        return [(Query(everything, v), f) for v, f in _all_placed(scene, figures, everything)]
    values = [scalar(figure) for figure in figures]
    first = next(_totals(figures[0])).source
    if first is None or not all(values):
        return []
    outputs = tuple(value for value in values if value)
    if isinstance(figures[0], Total):
        outputs = (place(scene, figures[0], Groups(first), None)[0][0], *outputs[1:])
    return [(Query(Groups(first), outputs), ("totals:apart",))]


Subject = tuple[Set, tuple[Value, ...], tuple[Expression, ...]]


def _subjects(scene: Scene, joined: Joined, figures: tuple[Expression, ...]) -> Options[Subject]:
    """Figures are given for each thing that the terms name, or for each group of their values."""
    rows, values = joined
    if isinstance(rows, Groups):
        return [((rows, values, figures), ("subject:given",))]
    options: Options[Subject] = []
    if not rows.best:
        rows, values = without_detour(rows, values, True) if _names_parent(values) else joined
        assert isinstance(rows, Things)
    identity = max((_identity(value, rows) for value in values), key=_IDENTITY.index)
    own, lifted = _lifted(scene, rows, figures)
    if identity != "none" or rows.best or not figures:
        options.append(((own, values, lifted), (f"subject:things&{identity}",)))
    if identity != "thing" or len(values) > 1:
        options += noted(_grouped(scene, rows, values, figures), f"subject:groups&{identity}")
    return options


_IDENTITY = ("none", "unique", "label", "key", "thing")


def _identity(value: Value, rows: Things) -> str:
    """How well a value tells the rows of a set apart."""
    entity = rows.entity
    if any(not step.link.one_to_one for step in path_of(value)):
        return "none"
    if type(value) is Thing:
        return "thing"
    if type(value) is not Field:
        return "none"
    if (value.attribute,) == entity.key:
        return "key"
    if value.attribute in value.attribute.entity.labels:
        return "label"
    return "unique" if value.attribute.unique else "none"


def _names_parent(values: tuple[Value, ...]) -> bool:
    return any(
        type(value) is Thing or (type(value) is Field and _is_label(value)) for value in values
    )


def _is_label(field: Field) -> bool:
    return field.attribute in field.attribute.entity.labels


def _lifted(
    scene: Scene, rows: Things, figures: tuple[Expression, ...]
) -> tuple[Things, tuple[Expression, ...]]:
    """What a total asks of the thing that it is given for is a condition on that thing."""
    lifted = []
    for figure in figures:
        if isinstance(figure, Total) and isinstance(figure.source, Things):
            for path, _ in routes(scene, rows.entity, figure.source.entity)[:1]:
                rest, own = split_off(figure.source, reverse(path)) if path else (None, None)
                if rest and own:
                    rows, figure = intersect(rows, own), replace(figure, source=rest)
        lifted.append(figure)
    return rows, tuple(lifted)


def _grouped(
    scene: Scene, rows: Things, values: tuple[Value, ...], figures: tuple[Expression, ...]
) -> Options[Subject]:
    common = _common_rows(figures)
    ways = routes(scene, common.entity, rows.entity) if isinstance(common, Things) else []
    options: Options[Subject] = []
    for path, features in ways:
        if is_to_one(path) and isinstance(common, Things):
            members = common if is_whole(rows) else intersect(common, relate(path, rows))
            seen = tuple(seen_from(path, value) for value in values)
            options.append(((Groups(members, _keys(seen)), seen, figures), features))
    if not options:
        rows, figures = _lifted(scene, rows, figures)
        options.append(((Groups(rows, _keys(values)), values, figures), ()))
    return options


def _keys(values: tuple[Value, ...]) -> tuple[Value, ...]:
    """Two things with one name stay two: a parent's name groups by the parent."""
    return tuple(
        dict.fromkeys(
            Thing(v.attribute.entity, v.path) if type(v) is Field and v.path and _is_label(v) else v
            for v in values
        )
    )


def _best_within(scene: Scene, draft: Draft, ranked: Term) -> Options[Query]:
    """ "The longest track in each genre": the cut is made once for each key."""
    best = ranked.source.best
    assert best is not None
    uncut = replace(ranked.source, best=None)
    outputs = [replace(o, source=uncut) if o is ranked else o for o in draft.outputs]
    figure = best.value
    if type(figure) is Aggregate:
        members = uncut.members if isinstance(uncut, Groups) else uncut
        rows = Things(figure.path[-1].target, figure.where) if figure.path else members
        outputs.append(Total(figure.function, rows, figure.value, figure.distinct))
        if isinstance(uncut, Groups):
            outputs[draft.outputs.index(ranked)] = Term(members, ranked.value)
    elif path_of(figure) or isinstance(uncut, Groups) or is_summary(figure):
        return []
    else:
        outputs.append(Term(Things(uncut.entity), figure))
    options: Options[Query] = []
    for narrowed, before in _narrowed_figures(scene, replace(draft, outputs=tuple(outputs))):
        for query, features in _queries(scene, narrowed):
            within = query.outputs[: len(draft.keys)]
            if len(query.outputs) < len(draft.keys) + len(outputs):
                continue
            cut = replace(best, value=query.outputs[-1], within=within)
            source = replace(query.source, best=cut)
            options.append((Query(source, query.outputs), (*before, *features, "rank:within")))
    return options
