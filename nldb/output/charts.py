"""Charts as Vega-Lite specifications, and as pictures."""

from __future__ import annotations

import datetime as dt
import textwrap
from pathlib import Path
from typing import Any

from nldb.errors import UsageError, needs_extra
from nldb.language.chart_request import ChartKind
from nldb.logic.form import Grain
from nldb.output.cells import one_line
from nldb.output.chart_plan import Plan, Point
from nldb.output.files import replacing
from nldb.output.formats import PICTURE_SUFFIXES

Spec = dict[str, Any]

_WIDTH, _HEIGHT = 560, 280
_ACCENT, _INK, _MUTED, _RULE = "#3b6fd4", "#1f2430", "#5b6472", "#e6e9ef"
_SUBTITLE_CHARACTERS = 84
_MOST_DOTS = 40
_MOST_NAMED_DOTS = 12
_TIME_UNITS = {
    Grain.DECADE: "utcyear",
    Grain.YEAR: "utcyear",
    Grain.HALF: "utcyearmonth",
    Grain.QUARTER: "utcyearquarter",
    Grain.MONTH: "utcyearmonth",
    Grain.QUARTER_OF_YEAR: "utcquarter",
    Grain.MONTH_OF_YEAR: "utcmonth",
}


def chart_spec(plan: Plan, restatement: str) -> Spec:
    """Column names appear only as titles: as field names, Vega would read dots in them as paths."""
    draw = {
        ChartKind.NUMBER: _number,
        ChartKind.BAR: _bars,
        ChartKind.PIE: _pie,
        ChartKind.SCATTER: _scatter,
    }.get(plan.kind, _line)
    subtitle = textwrap.wrap(one_line(_capitalised(restatement)), _SUBTITLE_CHARACTERS)
    subtitle += plan.caveats
    return {
        "$schema": "https://vega.github.io/schema/vega-lite/v5.json",
        "title": {"text": _heading(plan), "subtitle": subtitle},
        "data": {"values": [_datum(point, plan) for point in plan.points]},
        "width": _WIDTH,
        "height": _HEIGHT,
        "padding": 16,
        "config": _theme(),
        **draw(plan),
    }


def chart_svg(spec: Spec) -> str:
    return str(_converter().vegalite_to_svg(spec, allowed_base_urls=[]))


def chart_png(spec: Spec) -> bytes:
    return bytes(_converter().vegalite_to_png(spec, scale=2, allowed_base_urls=[]))


def save_chart(spec: Spec, path: Path) -> None:
    if path.suffix.lower() not in PICTURE_SUFFIXES:
        raise UsageError(f"Cannot write {path}: a chart is saved as .png or .svg.")
    picture = chart_png(spec) if path.suffix.lower() == ".png" else chart_svg(spec).encode()
    with replacing(path) as draft:
        draft.write_bytes(picture)


def _converter() -> Any:
    with needs_extra("charts", "Drawing a chart"):
        import vl_convert
    return vl_convert


def _theme() -> Spec:
    text = {"labelColor": _MUTED, "titleColor": _MUTED, "labelFontSize": 11, "titleFontSize": 11}
    rules = {"gridColor": _RULE, "domainColor": _RULE, "tickColor": _RULE}
    return {
        "font": "Helvetica, Arial, sans-serif",
        "view": {"stroke": None},
        "mark": {"color": _ACCENT},
        "title": {
            "anchor": "start",
            "color": _INK,
            "fontSize": 15,
            "subtitleColor": _MUTED,
            "subtitlePadding": 6,
            "offset": 14,
        },
        "axis": {**text, **rules, "titlePadding": 12, "labelSeparation": 10},
        "legend": text,
    }


def _datum(point: Point, plan: Plan) -> Spec:
    datum: Spec = {"label": point.label, "y": point.figure, "text": plan.measure.show(point.figure)}
    if point.x is not None:
        datum["x"] = point.x.isoformat() if isinstance(point.x, dt.date) else point.x
    return datum | ({"series": point.series} if point.series else {})


def _title(column: str) -> str:
    return one_line(column).replace("_", " ")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _heading(plan: Plan) -> str:
    link = "against" if plan.kind is ChartKind.SCATTER else "by"
    keys = " and ".join(filter(None, (plan.x_name, plan.series_name)))
    return _capitalised(_title(f"{plan.measure.name} {link} {keys}" if keys else plan.measure.name))


def _measure(plan: Plan) -> Spec:
    whole = {} if plan.measure.decimals else {"tickMinStep": 1}
    axis = {"tickCount": 6, **whole}
    return {"field": "y", "type": "quantitative", "title": _title(plan.measure.name), "axis": axis}


def _labels(title: str | None = None) -> Spec:
    return {"field": "label", "type": "nominal", "sort": None, "title": title}


def _colours(plan: Plan) -> Spec:
    if not plan.has_series:
        return {}
    order = {} if plan.series_name else {"sort": None}
    return {"color": {"field": "series", "title": _title(plan.series_name) or None, **order}}


def _tooltip(plan: Plan) -> list[Spec]:
    return [{"field": "label", "title": " "}, {"field": "text", "title": _title(plan.measure.name)}]


def _number(plan: Plan) -> Spec:
    def text(y: int, content: Spec, **style: object) -> Spec:
        mark = {"type": "text", "align": "left", "x": 0, "y": y, **style}
        return {"mark": mark, "encoding": {"text": content}}

    caption = plan.points[0].label
    return {
        "width": 320,
        "height": 80 if caption else 60,
        "layer": [
            text(30, {"field": "text"}, fontSize=56, fontWeight="bold", color=_ACCENT),
            text(72, {"value": caption}, fontSize=13, color=_MUTED),
        ],
    }


def _bars(plan: Plan) -> Spec:
    figures = {"type": "text", "align": "left", "dx": 5, "fontSize": 11, "color": _INK}
    labels = _labels() | {"axis": {"ticks": False, "labelLimit": 220, "labelPadding": 8}}
    encoding = {"y": labels, "x": _measure(plan), "tooltip": _tooltip(plan)}
    if plan.has_series:
        encoding["yOffset"] = {"field": "series", "sort": None}
    bar = {
        "type": "bar",
        "cornerRadiusEnd": 2,
        "height": {"band": 0.9 if plan.has_series else 0.75},
    }
    return {
        "height": {"step": 16 if plan.has_series else 24},
        "encoding": encoding,
        "layer": [
            {"mark": bar, "encoding": _colours(plan)},
            {
                "transform": [{"calculate": "max(datum.y, 0)", "as": "y"}],
                "mark": figures,
                "encoding": {"text": {"field": "text"}},
            },
        ],
    }


def _line(plan: Plan) -> Spec:
    x = _labels(_title(plan.x_name)) | {"axis": {"labelAngle": -40, "labelOverlap": True}}
    if plan.grain:
        unit = _TIME_UNITS.get(plan.grain, "utcyearmonthdate")
        axis = {"grid": False, "labelSeparation": 12}
        x = {"field": "x", "type": "temporal", "timeUnit": unit, "title": None, "axis": axis}
    encoding = {"x": x, "y": _measure(plan) | {"stack": None}, "tooltip": _tooltip(plan)}
    encoding |= _colours(plan)
    is_broken = any(point.figure is None for point in plan.points)  # so a point may stand alone
    dots = len({point.label for point in plan.points}) <= _MOST_DOTS or (is_broken and {"size": 8})
    mark: Spec = {"type": "line", "point": dots}
    if plan.kind is ChartKind.AREA:
        mark = {"type": "area", "line": True, "opacity": 0.25}
    return {"mark": mark, "encoding": encoding}


def _scatter(plan: Plan) -> Spec:
    scale = {"scale": {"zero": False, "nice": False, "padding": 20}, "axis": {"tickCount": 6}}
    x = {"field": "x", "type": "quantitative", "title": _title(plan.x_name), **scale}
    layers: list[Spec] = [{"mark": {"type": "circle", "size": 60, "opacity": 0.7}}]
    if len(plan.points) <= _MOST_NAMED_DOTS:
        names = {"type": "text", "dy": -11, "fontSize": 10, "color": _MUTED}
        layers.append({"mark": names, "encoding": {"text": {"field": "label"}}})
    encoding = {"x": x, "y": scale | _measure(plan), "tooltip": _tooltip(plan)}
    return {"encoding": encoding, "layer": layers}


def _pie(plan: Plan) -> Spec:
    return {
        "width": _HEIGHT,
        "transform": [{"calculate": "datum.label + ': ' + datum.text", "as": "slice"}],
        "mark": {"type": "arc", "innerRadius": 70, "stroke": "white"},
        "encoding": {
            "theta": {"field": "y", "type": "quantitative"},
            "color": _labels(_title(plan.x_name))
            | {"field": "slice", "legend": {"labelLimit": 280}},
            "order": {"field": "y", "type": "quantitative", "sort": "descending"},
            "tooltip": _tooltip(plan),
        },
    }
