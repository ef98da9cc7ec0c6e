"""Say what a query asks for, so exactly that two meanings never read alike.

Forms that differ only in how they are put read alike: the order of conditions and columns, a
double negation, or whether the figure that rows were ranked or filtered by is also shown.
"""

from __future__ import annotations

from nldb.domain.model import Domain, Path, Words
from nldb.english.clauses import clauses
from nldb.english.names import Names
from nldb.english.phrase import Phrase, listed
from nldb.english.scope import Scope
from nldb.english.sets import Description, counting_empty, describe, is_single
from nldb.english.values import (
    RANKS,
    ROW_COUNT,
    extreme,
    is_per_member,
    member_noun,
    names_members,
    rows_preposition,
    value_phrase,
    values_phrase,
)
from nldb.logic.form import (
    Aggregate,
    AllOf,
    Arithmetic,
    Compare,
    Condition,
    During,
    Elapsed,
    Field,
    Groups,
    Literal,
    Order,
    Period,
    Present,
    Query,
    Set,
    Thing,
    Things,
    Value,
    Window,
)
from nldb.logic.sets import tests_of, with_tests
from nldb.words.morphology import plural


class Restater:
    """Words the queries of one domain: exactly for restatements, casually for answers."""

    def __init__(self, domain: Domain, verbs: dict[Path, Words] | None = None) -> None:
        names = Names(domain, {} if verbs is None else verbs)
        self.exact = Wording(names, casual=False)
        self.casual = Wording(names, casual=True)

    def restate(self, query: Query) -> str:
        return self.exact.query(query).text


class Wording:
    """Queries as noun phrases."""

    def __init__(self, names: Names, casual: bool) -> None:
        self.names = names
        self.casual = casual

    def clauses(self, conditions: tuple[Condition, ...], scope: Scope) -> str:
        return clauses(conditions, scope)

    def inner_set(self, members: Set) -> Phrase:
        return describe(self, members).inner

    def inner_query(self, query: Query) -> Phrase:
        return self.query(query, is_inner=True).inner

    def query(self, query: Query, is_inner: bool = False) -> Description:
        source = query.source
        if query.also:
            said = self._together(query)
        elif query.yes_or_no:
            said = self._whether(query)
        elif ranked := _ranked_among_all(query):
            said = self._place(*ranked)
        elif isinstance(source, Groups) and not source.keys:
            said = self._totals(query.outputs, source, is_inner)
        elif isinstance(source, Groups) and _is_breakdown(query, source):
            said = self._breakdown(query, source)
        else:
            said = self._listing(query)
        return said.remarking(*self._arrangement(query))

    def _together(self, query: Query) -> Description:
        """Fixed text only pads a row, or says which table it is from."""
        parts = [
            self.query(Query(part.source, tuple(o for o in part.outputs if type(o) is not Literal)))
            for part in (query, *query.also)
        ]
        return Description(Phrase(", and ".join(part.text for part in parts)), ("in one list",))

    def _place(self, rivals: Set, rank: Window, named: tuple[Condition, ...]) -> Description:
        scope = Scope(self, rivals, plural=False)
        owner = f"the {member_noun(scope).one} {clauses(named, scope)}"
        said = Phrase(f"the {value_phrase(rank, scope).closed} of {owner}")
        return Description(said, (f"among all {describe(self, rivals).text}",))

    def _whether(self, query: Query) -> Description:
        source = query.source
        if isinstance(source, Groups) and not source.keys and source.having:
            claim = Phrase(f"whether {clauses(source.having, Scope(self, source))}")
            tested = tuple(test.left for test in source.having if isinstance(test, Compare))
            return Description(claim, self._rows_left_unsaid(tested, source.members))
        opening = "whether there is" if source.best else "whether there are any"
        said = describe(self, source).after("whether there are no" if query.of_all else opening)
        return self._showing(said, _extras(query), Scope(self, source))

    def _totals(self, figures: tuple[Value, ...], groups: Groups, is_inner: bool) -> Description:
        scope, members = Scope(self, groups), groups.members
        rows = describe(self, members)
        if is_inner and not members.best:
            rows = rows.after("all")
        elif is_single(members) and not members.best and ROW_COUNT not in figures:
            rows = describe(self, members, plural=False).after("the")
        if all(map(_is_plain_summary, figures)):
            names = _figure_names(figures, scope._replace(rows_said=True))
            said = rows.after(f"the {names} {rows_preposition(figures[-1])}")
        else:
            said = Description(values_phrase(figures, scope).after("the"))
            if is_inner and not all(map(is_per_member, figures)):
                said = said.remarking(f"for {rows.inner.open}")
            else:
                said = said.remarking(*self._rows_left_unsaid(figures, members))
        if groups.having and not groups.keys:
            said = said.remarking(f"provided that {clauses(groups.having, scope)}")
        return said

    def _rows_left_unsaid(self, figures: tuple[Value, ...], members: Set) -> tuple[str, ...]:
        """A remark on the rows that figures are taken over, unless the figures name them."""
        is_uncut = isinstance(members, Groups) and not (members.having or members.best)
        if isinstance(members, Groups) and is_uncut and all(map(is_per_member, figures)):
            inner = tuple(f.value for f in figures if isinstance(f, Aggregate) and f.value)
            return (*self._rows_left_unsaid(inner, members.members), *counting_empty(members))
        if members == Things(members.entity) and any(map(names_members, figures)):
            return ()
        every = "all " * (members == Things(members.entity))
        return (f"for {every}{describe(self, members).inner.open}",)

    def _breakdown(self, query: Query, groups: Groups) -> Description:
        figures = tuple(value for value in query.outputs if value not in groups.keys)
        totals = self._totals(figures, groups, is_inner=False)
        keys = f"by {values_phrase(groups.keys, Scope(self, groups.members)).closed}"
        if (totals.phrase.clauses or totals.remarks) and all(map(_is_plain_summary, figures)):
            said = totals.remarking(keys)
        else:
            said = Description(Phrase(f"{totals.phrase.closed} {keys}"), totals.remarks)
        return said.remarking("where there is an earlier one") if groups.having else said

    def _listing(self, query: Query) -> Description:
        source = query.source
        single = is_single(source)
        if shows_members(query):
            extras = _extras(query)
            if extras and isinstance(source, Things) and not source.best and _are_figures(extras):
                figures = values_phrase(extras, Scope(self, source, plural=False)).closed
                said = describe(self, source, plural=False)
                return said.after(f"the {figures} for {'the' if single else 'each'}")
            said = describe(self, source, plural=not single)
            if not source.best:
                is_whole = source == Things(source.entity)
                said = said.after("all" if is_whole else "the")
            return self._showing(said, extras, Scope(self, source, not single))
        scope = Scope(self, source, plural=not single and source.best is not None)
        if _is_distinct_list(query):
            value = plural(value_phrase(query.outputs[0], scope).head)
            return describe(self, source).after(f"the different {value} of")
        said = describe(self, source, plural=False)
        if not source.best:
            said = said.after("the" if single else "each")
        return said.after(f"{self.columns(query, scope)} of")

    def columns(self, query: Query, scope: Scope) -> str:
        attributes = query.source.entity.attributes
        if len(query.outputs) > 3 and query.outputs == tuple(map(Field, attributes)):
            return "all details"
        return f"the {values_phrase(_own_first(query.outputs), scope).closed}"

    def _showing(self, said: Description, extras: tuple[Value, ...], scope: Scope) -> Description:
        if not extras:
            return said
        return said.remarking(f"showing {scope.their} {values_phrase(extras, scope).open}")

    def _arrangement(self, query: Query) -> list[str]:
        scope, best = Scope(self, query.source), query.source.best
        remarks = []
        if query.distinct and not _is_distinct_list(query):
            remarks.append("without repeats")
        if query.order and not (best and query.order == (Order(best.value, best.descending),)):
            keys = [_sort_key(order, scope) for order in query.order]
            remarks.append(f"sorted by {', then by '.join(keys)}")
        if query.limit is not None:
            remarks.append(f"limited to {query.limit:,} {'row' if query.limit == 1 else 'rows'}")
        return remarks


def identity(members: Set) -> tuple[Value, ...]:
    """The outputs that stand for a member."""
    return (Thing(members.entity),) if isinstance(members, Things) else members.keys


def shows_members(query: Query) -> bool:
    return all(value in query.outputs for value in identity(query.source))


def _extras(query: Query) -> tuple[Value, ...]:
    """The outputs that saying the set and its order does not already name."""
    source = query.source
    named = [*identity(source), *(order.value for order in query.order)]
    if source.best:
        named += [source.best.value, *source.best.within]
    for test in tests_of(source):
        if isinstance(test, Compare | During):
            named.append(test.left if isinstance(test, Compare) else test.value)
    return _own_first(tuple(value for value in query.outputs if value not in named))


def _own_first(values: tuple[Value, ...]) -> tuple[Value, ...]:
    """In "the manager's name and email", the email would seem to be the manager's."""
    return tuple(sorted(values, key=lambda value: not isinstance(value, Field) or bool(value.path)))


def _ranked_among_all(query: Query) -> tuple[Set, Window, tuple[Condition, ...]] | None:
    """The rivals, the rank and who is picked out, where that is done after ranking."""
    match tests_of(query.source):
        case (*others, AllOf((Present(Window() as rank), *named))) if rank.frame in RANKS:
            return with_tests(query.source, tuple(others)), rank, tuple(named)
    return None


def _is_breakdown(query: Query, groups: Groups) -> bool:
    has_figures = any(value not in groups.keys for value in query.outputs)
    is_uncut = not groups.best and all(map(_follows_another, groups.having))
    return has_figures and shows_members(query) and is_uncut


def _follows_another(test: Condition) -> bool:
    return isinstance(test, Present) and isinstance(test.value, Window)


def _are_figures(values: tuple[Value, ...]) -> bool:
    return not any(isinstance(value, Field | Thing | Period) for value in values)


def _is_distinct_list(query: Query) -> bool:
    if not query.distinct or query.yes_or_no or query.outputs[1:] or shows_members(query):
        return False
    return isinstance(query.outputs[0], Field | Thing)


def _is_plain_summary(value: Value) -> bool:
    if not isinstance(value, Aggregate) or value.path or value.where:
        return False
    return value.value is None or isinstance(
        value.value, Field | Thing | Period | Arithmetic | Elapsed
    )


def _figure_names(figures: tuple[Value, ...], scope: Scope) -> str:
    """Figures of the same rows, with a shared column said once: "lowest and highest price"."""
    names = ["number" if f == ROW_COUNT else value_phrase(f, scope).closed for f in figures]
    parts = [name.partition(" ") for name in names]
    if len({column for _, _, column in parts}) == 1:
        names[:-1] = [word for word, _, _ in parts[:-1]]
    return listed(names)


def _sort_key(order: Order, scope: Scope) -> str:
    name = value_phrase(order.value, scope).closed
    if order.by_letter:
        return f"{name} from {'Z to A' if order.descending else 'A to Z'}"
    first = extreme(order.value, order.descending)
    if first.startswith("alphabetically"):
        return f"{name} from Z to A" if order.descending else name
    return f"{name}, {first} first"
