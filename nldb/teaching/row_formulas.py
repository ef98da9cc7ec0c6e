"""The parts of a formula that are read against one row: values and conditions."""

from __future__ import annotations

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from nldb.domain.model import Attribute, Entity, Kind, Link, Path, Step
from nldb.domain.shapes.quantities import numbers_of
from nldb.language.lexicon import Lexicon
from nldb.language.meanings import Has, Term
from nldb.logic import form
from nldb.logic.form import Condition, Field, Function, Literal, Operation, Operator, Things, Value
from nldb.logic.sets import (
    all_of,
    any_of,
    conditions_of,
    is_whole,
    negate,
    relate,
    restrict,
    rows_of,
)
from nldb.logic.values import is_number, kind_of, seen_from
from nldb.parsing.drafts import Combined, Total
from nldb.teaching.naming import (
    MistakeError,
    Names,
    base_form,
    find,
    has_stored_name,
    missing,
    stored_name,
)
from nldb.teaching.routes import choice_between, doubt, rivals, ways
from nldb.teaching.stored import holds, number_in

if TYPE_CHECKING:
    from lark import Tree

Syntax: TypeAlias = "Tree[Any]"
Named: TypeAlias = Things | Term | Total | Combined

FUNCTIONS = {str(function): function for function in Function}
FUNCTIONS |= {"avg": Function.AVERAGE, "min": Function.MINIMUM, "max": Function.MAXIMUM}
SPANS = ("years", "months", "weeks", "days", "hours", "minutes", "seconds")
_ARGUMENTS = dict.fromkeys(FUNCTIONS, 1) | dict.fromkeys((*SPANS, "percent"), 2)
_TODAY = "today"


def function_of(call: Any) -> str:
    name = str(call.children[0]).lower()
    if name not in _ARGUMENTS:
        raise MistakeError(missing(name, _ARGUMENTS, "function"))
    if len(call.children) - 2 != _ARGUMENTS[name]:
        raise MistakeError(f"{name}(...) takes {_ARGUMENTS[name]} argument(s).")
    return name


def constant_in(tree: Any) -> int | float | None:
    return number_in("".join(tree.children)) if tree.data == "number" else None


def name_in(tree: Any) -> str:
    parts = (part for part in tree.children if part.data == "part")
    return ".".join(" ".join(part.children).strip('"') for part in parts)


def _via(name: Any) -> list[Syntax]:
    return [part for part in name.children if part.data == "via"]


def _text(tree: Any) -> str:
    written = "".join(tree.children)
    return written[1:-1].replace("''", "'") if tree.data == "text" else written


def _is_aggregate(tree: Any) -> bool:
    return bool(tree.data == "call" and function_of(tree) in FUNCTIONS)


def _outer(tree: Any) -> Iterator[Any]:
    """The names and aggregates of a formula, but for those inside an aggregate."""
    if _is_aggregate(tree) or (tree.data == "name" and name_in(tree).lower() != _TODAY):
        yield tree
    elif tree.data != "name":
        for child in tree.children:
            if hasattr(child, "children"):
                yield from _outer(child)


class RowReader:
    def __init__(self, lexicon: Lexicon, today: dt.date, doubts: list[str] | None = None) -> None:
        self.lexicon, self.today, self.names = lexicon, today, Names(lexicon.domain)
        self.doubts = doubts
        self.followed: set[int] = set()  # the id of each `via` that chose a path

    def knows(self, name: str) -> bool:
        columns = {attribute.column: attribute for attribute in self.names.columns.values()}
        return bool(
            find(name, columns) or find(name, self.names.tables) or self._defined(name, None)
        )

    def named(self, tree: Syntax, near: Entity | None = None) -> Named:
        """A column of the table at hand, a `table.column`, a table, or a defined phrase."""
        name = name_in(tree)
        own = {attribute.column: attribute for attribute in near.attributes} if near else {}
        if attribute := find(name, own):
            return Term(Things(attribute.entity), Field(attribute))
        for qualified in (f"{near!r}.{name}", name) if near else (name,):
            if find(qualified, self.names.columns):
                return self._column(qualified)
        if entity := find(name, self.names.tables):
            return Things(entity)
        if defined := self._defined(name, near):
            return defined
        alike = [a for a in self.names.columns.values() if a.column.casefold() == name.casefold()]
        items = {attribute.items for attribute in alike}
        alike = [attribute for attribute in alike if attribute not in items]
        # A column that inference adds must not make a formula ambiguous.
        homes = {stored_name(a): a for a in reversed(list(filter(has_stored_name, alike)) or alike)}
        if len(homes) == 1:
            ((home, attribute),) = homes.items()
            return self._column(repr(attribute) if near and near.select else home)
        if homes:
            raise MistakeError(f"'{name}' could be {' or '.join(reversed(homes))}: say which.")
        phrases = {" ".join(p): p for taught in self.lexicon.taught.values() for p, _ in taught}
        known = {**own, **self.names.columns, **self.names.tables, **phrases}
        raise MistakeError(missing(name, known, "table, column or definition"))

    def _column(self, name: str) -> Term:
        """`sheet.column` is a value of each of the sheet's rows, also if a thing has taken it."""
        attribute = find(name, self.names.columns)
        assert attribute
        entity, path = attribute.entity, tuple[Step, ...]()
        if name.casefold() != repr(attribute).casefold():
            inline = {link.parent: link for link in self.lexicon.domain.links if link.is_inline}
            while entity.table != attribute.place[0] and entity in inline:
                entity, path = inline[entity].child, (Step(inline[entity], True), *path)
        return Term(Things(entity), Field(attribute, path))

    def _defined(self, name: str, near: Entity | None) -> Named | None:
        phrase = base_form(name)
        taught = self.lexicon.taught.get(phrase[0], ()) if phrase else ()
        meanings = [sense.meaning for words, sense in taught if words == phrase]
        sets = [rows_of(meaning.things) for meaning in meanings if isinstance(meaning, Has)]
        sets += [meaning for meaning in meanings if isinstance(meaning, Things)]
        sets.sort(key=lambda things: things.entity is not near)
        figures = [meaning for meaning in meanings if isinstance(meaning, Total | Combined)]
        terms = [meaning for meaning in meanings if isinstance(meaning, Term)]
        found: list[Named] = [*sets, *figures, *terms]
        return found[0] if found else None

    def is_summary(self, tree: Syntax) -> bool:
        """Beside a column, a summary is one of each row: `sum(lines.quantity) / parts.stock`."""
        named = [None if _is_aggregate(part) else self.named(part) for part in _outer(tree)]
        if any(isinstance(it, Term) for it in named):
            return False
        return any(it is None or isinstance(it, Total | Combined) for it in named)

    def rows_and_value(self, tree: Any, near: Entity | None = None) -> tuple[Things, Value | None]:
        """What `X where C` ranges over, and the value of each row unless X names the rows."""
        head, *tests = tree.children if tree.data == "where" else (tree,)
        named = self.named(head) if head.data == "name" and not near else None
        if head.data == "name" and near:
            named = self.named(head, None if find(name_in(head), self.names.tables) else near)
        value = None
        if isinstance(named, Things):
            rows = named
        elif isinstance(named, Term):
            rows, value = rows_of(named.source), named.value
        else:
            rows = Things(self._grain(head, near))
            value = self.value(head, rows.entity)
        if tests:
            rows = Things(rows.entity, conditions_of(rows))
        for test in tests:
            found = self.condition(test, rows.entity)
            parts = found.parts if type(found) is form.AllOf else (found,)
            rows = restrict(rows, parts, apart=True)
        return rows, value

    def total(self, call: Any, near: Entity | None = None) -> Total:
        name = function_of(call)
        function, (_, distinct, argument) = FUNCTIONS[name], call.children
        rows, value = self.rows_and_value(argument, near)
        if value is None and function is not Function.COUNT:
            raise MistakeError(f"{name}(...) needs a column, not a table.")
        if value and function not in (Function.COUNT, Function.MINIMUM, Function.MAXIMUM):
            value = _check_number(value)
        elif value and function is not Function.COUNT:
            value = _as_number(value)
        return Total(function, rows, value, bool(distinct and value))

    def _grain(self, tree: Syntax, near: Entity | None) -> Entity:
        """The table whose rows each have one of every value that a formula names."""
        named = [self.named(part, near) for part in _outer(tree) if part.data == "name"]
        tables = list(dict.fromkeys(it.source.entity for it in named if isinstance(it, Term)))
        graph = self.lexicon.graph
        for table in tables:
            if all(other is table or ways(graph, table, other, to_one=True) for other in tables):
                return table
        if not tables:
            raise MistakeError("the formula needs a column or a table here.")
        raise MistakeError(f"no row has just one of each of {', '.join(map(repr, tables))}.")

    def _path(
        self, start: Entity, end: Entity, via: Sequence[Syntax], *, to_one: bool = False
    ) -> Path:
        if start is end:
            return ()
        self.followed.update(map(id, via))
        graph, passing = self.lexicon.graph, [self._landmark(name_in(name)) for name in via]
        found = ways(graph, start, end, passing, to_one=to_one)
        if len(found) > 1:
            raise MistakeError(choice_between(found))
        if not found and ways(graph, start, end, passing):
            raise MistakeError(f"a row of {start!r} has many of {end!r}: use sum, count or max.")
        if not found:
            raise MistakeError(f"no links lead from {start!r} to {end!r}{' that way' * bool(via)}.")
        if not via and (others := rivals(graph, found[0], to_one=to_one)):
            doubt(choice_between(found + others), self.doubts)
        return found[0]

    def _landmark(self, name: str) -> Entity | Link:
        links = {repr(link): link for link in self.lexicon.domain.links}
        known: dict[str, Entity | Link] = {**links, **self.names.tables}
        if found := find(name, known):
            return found
        raise MistakeError(missing(name, known, "table or link"))

    def value(self, tree: Any, entity: Entity) -> Value:
        if (number := constant_in(tree)) is not None:
            return Literal(number)
        if tree.data == "text":
            return Literal(_date(_text(tree)))
        if tree.data == "name" and name_in(tree).lower() == _TODAY:
            return Literal(self.today)
        if tree.data == "name":
            return self._placed(self.named(tree, entity), entity, _via(tree))
        if _is_aggregate(tree):
            total = self.total(tree, entity)
            return self._placed(total, entity, self._via_to_rows(tree, total, entity))
        if tree.data == "arithmetic":
            sign, operands = tree.children[1], tree.children[::2]
        elif tree.data == "call":
            sign, operands = function_of(tree), tree.children[2:]
        else:
            raise MistakeError("a condition belongs after 'where'.")
        left, right = (self.value(operand, entity) for operand in operands)
        if sign in SPANS:
            if not (_is_date(left) and _is_date(right)):
                raise MistakeError(f"{sign}(...) takes two dates.")
            return form.Elapsed(sign.removesuffix("s"), left, right)
        operation = Operation.PERCENT if sign == "percent" else Operation(sign)
        return form.Arithmetic(operation, _check_number(left), _check_number(right))

    def _via_to_rows(self, call: Any, total: Total, near: Entity) -> list[Syntax]:
        """The way to the rows that are summed up stands after their table or one of its columns."""
        argument = call.children[-1]
        head = argument.children[0] if argument.data == "where" else argument
        if head.data == "name":
            return _via(head)
        return [
            via
            for name in _outer(head)
            if name.data == "name" and isinstance(term := self.named(name, near), Term)
            if total.source and term.source.entity is total.source.entity
            for via in _via(name)
        ]

    def _placed(self, named: object, entity: Entity, via: Sequence[Syntax]) -> Value:
        match named:
            case Term(source, value) if is_whole(source):
                return seen_from(self._path(entity, source.entity, via, to_one=True), value)
            case Total(function, Things() as rows, value, distinct) if rows.entity is entity:
                summary = form.Aggregate(function, value, distinct=distinct)
                return form.Scalar(form.Query(form.Groups(rows), (summary,)))
            case Total(function, Things() as rows, value, distinct):
                path = self._path(entity, rows.entity, via)
                return form.Aggregate(function, value, path, conditions_of(rows), distinct)
            case Combined(Operation() as operation, left, right):
                first, second = self._placed(left, entity, via), self._placed(right, entity, via)
                return form.Arithmetic(operation, first, second)
        raise MistakeError("a set of rows is not a value: count it, or name a column.")

    def condition(self, tree: Any, entity: Entity) -> Condition:
        parts = tree.children
        match tree.data:
            case "either":
                return any_of(self.condition(parts[0], entity), self.condition(parts[1], entity))
            case "both":
                return all_of(tuple(self.condition(part, entity) for part in parts))
            case "negation":
                return negate(self.condition(parts[0], entity))
            case "empty":
                return form.Not(form.Present(self.value(parts[0], entity)))
            case "filled":
                return form.Present(self.value(parts[0], entity))
            case "among":
                return self._among(self.value(parts[0], entity), parts[1:], entity)
            case "between" | "outside":
                inside = self._between(parts[0], parts[1], parts[2], entity)
                return inside if tree.data == "between" else negate(inside)
            case "compare":
                return self._compare(parts[0], str(parts[1]), parts[2], entity)
            case "name":
                return self._membership(tree, entity)
        raise MistakeError("expected a condition, such as total > 100.")

    def _membership(self, tree: Syntax, entity: Entity) -> Condition:
        """A flag is set, or the row is in a set or is linked to one of its members."""
        named = self.named(tree, entity)
        match named:
            case Term(value=Field(attribute, path)) if attribute.kind is Kind.FLAG:
                named = relate(path, Things(attribute.entity, (form.IsTrue(Field(attribute)),)))
        if isinstance(named, Things):
            rows = relate(self._path(entity, named.entity, _via(tree)), named)
            if not is_whole(rows):
                return all_of(conditions_of(rows))
        raise MistakeError(f"'{name_in(tree)}' is not a condition: compare it with something.")

    def _among(self, value: Value, options: list[Any], entity: Entity) -> Condition:
        if type(value) is not Field:
            raise MistakeError("only a column can be compared with text or a list.")
        attribute: Attribute = value.attribute
        test = holds(attribute, [_text(option) for option in options], self.lexicon.values)
        return relate(value.path, Things(attribute.entity, (test,))).where[0]

    def _between(self, tested: Any, low: Any, high: Any, entity: Entity) -> Condition:
        above = self._compare(tested, ">=", low, entity)
        below = self._compare(tested, "<=", high, entity)
        if type(above) is form.During and type(below) is form.During:
            return form.During(above.value, above.start, below.end)
        return all_of((above, below))

    def _compare(self, first: Any, sign: str, second: Any, entity: Entity) -> Condition:
        if sign in ("!=", "<>"):
            return negate(self._compare(first, "=", second, entity))
        left = self.value(first, entity)
        left = _as_number(left) if second.data == "number" else left
        if not _is_date(left) and not is_number(left) and second.data in ("text", "number"):
            if sign != "=":
                raise MistakeError(f"text cannot be compared with {sign}.")
            return self._among(left, [second], entity)
        right = self.value(second, entity)
        if _is_date(left) != _is_date(right):
            raise MistakeError("a date can only be compared with a date, such as '2025-01-31'.")
        if type(right) is Literal and isinstance(day := right.value, dt.date):
            after = day + dt.timedelta(days=day < dt.date.max)
            ends = {"=": (day, after), "<": (None, day), "<=": (None, after), ">": (after, None)}
            return form.During(left, *ends.get(sign, (day, None)))
        return form.Compare(left, Operator(sign), right)


def _date(text: str) -> dt.date:
    try:
        return dt.date.fromisoformat(text)
    except ValueError:
        raise MistakeError(f"'{text}' is not a date, and text only follows a column.") from None


def _is_date(value: Value) -> bool:
    if type(value) is Literal:
        return isinstance(value.value, dt.date)
    return kind_of(value) is Kind.DATE


def _as_number(value: Value) -> Value:
    return Field(numbers_of(value.attribute), value.path) if type(value) is Field else value


def _check_number(value: Value) -> Value:
    value = _as_number(value)
    if _is_date(value):
        raise MistakeError("dates cannot be added or subtracted: use days(start, end).")
    if not is_number(value):
        raise MistakeError(f"{getattr(value, 'attribute', 'that')} does not hold numbers.")
    return value
