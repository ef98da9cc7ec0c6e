"""Narrowing a set to its members: conditions, groups and ranked cuts."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from sqlalchemy import select

from nldb.domain.model import Step, Storage
from nldb.logic.form import (
    Aggregate,
    Best,
    Condition,
    Field,
    Function,
    Groups,
    Literal,
    Period,
    Set,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.node import walk as walk_tree
from nldb.logic.sets import is_whole
from nldb.logic.values import grades_of
from nldb.sql.calendar import EveryPeriod
from nldb.sql.conditions import predicate
from nldb.sql.elements import Expression, Reference, Template, constant
from nldb.sql.errors import UnsupportedForm
from nldb.sql.grouped import Grouped
from nldb.sql.intact import without_parent_checks
from nldb.sql.layer import Layer
from nldb.sql.rows import Rows
from nldb.sql.scope import Scope, at_hand, has_window
from nldb.sql.values import identity, ordered, over, sort_terms, witness

if TYPE_CHECKING:
    from nldb.sql.planner import Planner

_MANY_ROWS = 100_000


def open_set(planner: Planner, members: Set, reads: object) -> Scope:
    """The members of a set in a new SELECT, ready for `reads` to be read against them."""
    best = members.best
    scope: Scope
    keys: tuple[Value, ...]
    if isinstance(members, Things):
        conditions, keys = without_parent_checks(members.where, planner.intact), ()
        scope = rows = Rows.of(planner, members.entity)
        rows.known_conditions = tuple(filter(_is_simple, conditions))
    else:
        conditions, keys = members.having, members.keys
        scope = _group(planner, members, (reads, conditions, best))
        if members.calendar:
            scope = EveryPeriod(scope, keys, members.calendar)
        elif not keys and (conditions or best):
            scope = Layer(scope, "summary")
        elif (conditions or best) and planner.flavour.avoids_having:
            scope = Layer(scope, "summary", hosts_windows=True)
    late = tuple(filter(has_window, conditions))
    early = tuple(condition for condition in conditions if condition not in late)
    _keep(scope, early, keys if early else ())
    if not (late or best):
        return scope
    is_windowed = bool(late) or has_window((reads, best))
    if is_windowed:
        scope = Layer(scope, "windowed")
    _keep(scope, late, () if early else keys)
    if best is None:
        return scope
    if best.count <= 0:
        raise UnsupportedForm("A ranked cut must keep something.")
    if isinstance(members, Things) and not is_windowed and _has_threshold(members, best):
        scope.keep(_reaches_threshold(scope, members, best))
        return scope
    return _ranked(scope, best)


def _group(planner: Planner, groups: Groups, reads: object) -> Grouped:
    if any(isinstance(key, Literal) for key in groups.keys):
        raise UnsupportedForm("A constant divides nothing into groups.")
    aggregates = [node for node in at_hand(reads) if isinstance(node, Aggregate)]
    summed = tuple((each.value, each.where) for each in aggregates if not each.path)
    member_reads = (groups.keys, summed)

    def open_members() -> Scope:
        if step := _counted_by(groups, aggregates):
            return Rows.tallied(planner, step)
        scope = open_set(planner, groups.members, member_reads)
        if isinstance(scope, Grouped):
            return Layer(scope, "grouped")
        return Layer(scope, "windowed") if has_window(member_reads) else scope

    return Grouped(open_members, groups.keys, aggregates, is_whole(groups.members))


def _counted_by(groups: Groups, aggregates: list[Aggregate]) -> Step | None:
    """The link by whose keys to count the members first, so that each parent is joined once."""
    if groups.members != Things(groups.entity) or set(aggregates) != {Aggregate(Function.COUNT)}:
        return None
    keys = [key.value if isinstance(key, Period) else key for key in groups.keys]
    starts = {key.path[:1] if isinstance(key, Field | Thing) else () for key in keys}
    if len(starts) != 1 or not (start := starts.pop()):
        return None
    link, up = start[0]
    are_many = link.child.row_count > max(_MANY_ROWS, 4 * link.parent.row_count)
    # A collation could group text keys that the join tells apart.
    are_numbers = all(key.storage is Storage.NUMBER for key in link.child_columns)
    is_quicker = link.child_columns[0].is_indexed or (are_many and are_numbers)
    return start[0] if up and is_quicker else None


def _reaches_threshold(scope: Scope, things: Things, best: Best) -> Expression:
    """A cut that needs no sort of the whole set, and can use an index."""
    (subject,) = sort_terms(scope, best.value)
    rivals = open_set(scope.planner, replace(things, best=None), ())
    (rival,) = sort_terms(rivals, best.value)
    first, last = ("max", "min") if best.descending else ("min", "max")
    count = int(best.count)
    if count == 1:
        extreme = rivals.block.select([("best", Template(f"{first}({{0}})", rival))])
        return subject == extreme.scalar_subquery()
    rivals.keep(rival.is_not(None))
    leaders = rivals.block.select([("score", rival)])
    leaders = leaders.order_by(rival.desc() if best.descending else rival)
    if best.nth:
        return subject == leaders.distinct().limit(1).offset(count - 1).scalar_subquery()
    worst = Template(f"{last}({{0}})", Reference("leaders", "score")).label("cut")
    cut = select(worst).select_from(leaders.limit(count).subquery("leaders"))
    threshold = cut.scalar_subquery()
    return subject >= threshold if best.descending else subject <= threshold


def _keep(scope: Scope, conditions: tuple[Condition, ...], keys: tuple[Value, ...]) -> None:
    """Keep the members that meet conditions and have every one of some keys."""
    holder = scope.members if isinstance(scope, Grouped) else scope
    for key in keys:
        if key != Thing(holder.entity):
            holder.keep(witness(holder, key).is_not(None))
    for condition in conditions:
        scope.keep(predicate(scope, condition))


def _is_simple(condition: Condition) -> bool:
    """Whether a condition is cheap enough to be tested a second time."""
    return not any(isinstance(node, Best | Aggregate | Window) for node in walk_tree(condition))


def _has_threshold(things: Things, best: Best) -> bool:
    is_plain = isinstance(best.value, Field) and not best.within and best.count >= 1
    return is_plain and not best.by_entry and all(map(_is_simple, things.where))


def _ranked(scope: Scope, best: Best) -> Scope:
    value = best.value
    if grades_of(value):
        scope.keep(sort_terms(scope, value)[0].is_not(None))  # "unknown" is neither high nor low
    elif not (isinstance(value, Aggregate) and value.function in (Function.COUNT, Function.SUM)):
        scope.keep(witness(scope, value).is_not(None))
    partition = [term for value in best.within for term in identity(scope, value)]
    terms = list(sort_terms(scope, best.value))
    if best.by_entry and scope.entity.entry_order:
        terms += sort_terms(scope, Field(scope.entity.entry_order))
    order = ordered(scope.flavour, terms, best.descending)
    rank = over(Template("dense_rank()" if best.nth else "rank()"), partition, order)
    layer = Layer(scope, "ranked")
    place = layer.export(rank, "place")
    if best.count < 1:
        size = layer.export(over(Template("count(*)"), partition, []), "size")
        layer.keep(Template(f"100 * ({{0}} - 1) < {round(100 * best.count)} * {{1}}", place, size))
        return layer
    count = constant(best.count)
    layer.keep(place == count if best.nth or best.count == 1 else place <= count)
    return layer
