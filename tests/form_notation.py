"""Logical forms in one line each, for fixtures: `count() from customers[country=Brazil]`.

orders[a, b]       the rows that meet both conditions
>customers         one step up a link, to one row; <orders goes down, to many
top3(price)        a ranked cut; also bottom, and nth for just that place
orders by status   groups, with any conditions on them in {braces}
"""

import datetime as dt
from dataclasses import fields

from nldb.logic import form as f


def written(item):
    match item:
        case tuple():
            return ", ".join(map(written, item))
        case f.Query():
            words = ["any" * item.yes_or_no, "distinct" * item.distinct, written(item.outputs)]
            words += ["from", written(item.source)]
            words += [f"order {written(item.order)}"] * bool(item.order)
            words += [f"limit {item.limit}"] * bool(item.limit)
            words += [f"plus ({written(other)})" for other in item.also]
            return " ".join(filter(None, words))
        case f.Things():
            return item.entity.table + _tests(item.where, "[]") + _cut(item.best)
        case f.Groups():
            members = written(item.members)
            members = f"({members})" if isinstance(item.members, f.Groups) else members
            keys = f" by {written(item.keys)}" * bool(item.keys)
            return members + keys + _tests(item.having, "{}") + _cut(item.best)
        case f.Order():
            return "-" * item.descending + written(item.value)
    return _value(item) or _condition(item) or _plainly(item)


def _value(item):
    match item:
        case f.Field():
            return f"{_path(item.path)}{'.' * bool(item.path)}{item.attribute.column}"
        case f.Thing():
            return _path(item.path) or "*"
        case f.Literal():
            return str(item.value)
        case f.Aggregate():
            rows = _path(item.path) + _tests(item.where, "[]")
            value = "distinct " * item.distinct + (written(item.value) if item.value else "")
            return f"{item.function}({' of '.join(filter(None, (value, rows)))})"
        case f.Arithmetic():
            return f"({written(item.left)} {item.operation} {written(item.right)})"
        case f.Elapsed():
            return f"{item.unit}s({written((item.start, item.end))})"
        case f.Period():
            return f"{item.grain}({written(item.value)})"
        case f.Window():
            parts = [written(item.value), *[f"lag {item.lag}"] * (item.lag != 1)]
            parts += [f"along {written(item.along)}"] if item.along else []
            parts += [f"within {written(item.within)}"] * bool(item.within)
            return f"{item.frame}({' '.join(parts)})"
        case f.Scalar():
            return f"({written(item.query)}{f' alike {written(item.alike)}' * bool(item.alike)})"
    return None


def _condition(item):
    match item:
        case f.Compare():
            return f"{written(item.left)} {item.operator} {written(item.right)}"
        case f.OneOf():
            return f"{written(item.value)}={'|'.join(sorted(map(str, item.options)))}"
        case f.Matches():
            return f'{written(item.value)} {item.position} "{item.text}"'
        case f.During():
            last = item.end and item.end - dt.timedelta(days=1)
            return f"{written(item.value)} in {item.start or ''}..{last or ''}"
        case f.IsTrue():
            return written(item.value)
        case f.Present():
            return f"{written(item.value)}?"
        case f.Related():
            return _path((item.step,)) + _tests(item.things.where, "[]") + _cut(item.things.best)
        case f.Among():
            return f"{written(item.values)} in ({written(item.query)})"
        case f.Not():
            return f"not {written(item.condition)}"
        case f.AllOf() | f.AnyOf():
            word = " and " if isinstance(item, f.AllOf) else " or "
            return f"({word.join(sorted(map(written, item.parts)))})"
    return None


def _plainly(item):
    if not hasattr(item, "_node_fields"):
        return str(item)
    return f"{type(item).__name__}({written(tuple(getattr(item, x.name) for x in fields(item)))})"


def _path(path):
    def step(each):
        link = each.link
        role = f"({link.child_columns[0].column})" * bool(link.role or link.child is link.parent)
        return f"{'>' if each.up else '<'}{each.target.table}{role}"

    return "".join(map(step, path))


def _tests(conditions, brackets):
    return ", ".join(sorted(map(written, conditions))).join(brackets) if conditions else ""


def _cut(best):
    if best is None:
        return ""
    within = f" within {written(best.within)}" * bool(best.within)
    end = "nth " * best.nth + ("top" if best.descending else "bottom")
    return f" {end}{best.count}({written(best.value)}{within})"
