"""What the figures of a question are given for: each thing, or each group of values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from nldb.domain.paths import is_to_one, reverse
from nldb.logic.form import (
    Field,
    Groups,
    Set,
    Thing,
    Things,
    Value,
)
from nldb.logic.sets import intersect, is_whole, relate, split_off
from nldb.logic.values import is_kind, path_of, seen_from
from nldb.parsing.drafts import Change, Combined, Expression, Running, Share, Total
from nldb.parsing.grammar import Options
from nldb.parsing.resolve.joins import Joined, without_detour
from nldb.parsing.scene import Scene, noted, routes


def totals_in(expression: Expression) -> Iterator[Total]:
    match expression:
        case Total():
            yield expression
        case Combined():
            yield from totals_in(expression.left)
            yield from totals_in(expression.right)
        case Share() | Running() | Change():
            yield from totals_in(expression.total)


def common_rows(figures: tuple[Expression, ...]) -> Set | None:
    """The rows that every total is taken over, or over some of."""
    sources = [total.source for figure in figures for total in totals_in(figure) if total.source]
    if not sources or all(source == sources[0] for source in sources):
        return sources[0] if sources else None
    first = sources[0]
    if not all(isinstance(s, Things) and s.entity is first.entity for s in sources):
        return None
    wheres = [s.where if isinstance(s, Things) and not s.best else () for s in sources]
    return Things(first.entity, tuple(c for c in wheres[0] if all(c in w for w in wheres)))


Subject = tuple[Set, tuple[Value, ...], tuple[Expression, ...]]


def subjects_for(scene: Scene, joined: Joined, figures: tuple[Expression, ...]) -> Options[Subject]:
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
    if (value.attribute,) == entity.labels and is_kind(value):
        return "none"  # a title that dozens of rows share is a kind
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
    common = common_rows(figures)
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
