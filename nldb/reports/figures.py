"""An answer's chart, as a picture to set in a page that already gives the restatement."""

from __future__ import annotations

import base64

from nldb.answer import Answer
from nldb.language.chart_request import ChartKind
from nldb.logic.form import Groups
from nldb.logic.values import is_summary
from nldb.output.chart_plan import Plan, plan_chart, why_no_chart
from nldb.output.charts import chart_spec, chart_svg

# Pixels left beside the plot. Vega's own fitting would cut off the figure at the end of a bar.
_AXIS_ROOM, _LABEL_ROOM = 100, 200
# The reader's font may be wider than the one measured, and "2,004" must not be cut to "2,00".
_PADDING = {"left": 14, "right": 28, "top": 4, "bottom": 4}
_NARROWEST_PLOT = 120
_PHONE = 420
_LEGEND_COLUMN = 140


def chart_picture(answer: Answer, width: int) -> str | None:
    """About `width` pixels wide. As a `data:` URL it needs no file and can run no script."""
    if (plan := _welcome_plan(answer)) is None:
        return None
    spec = chart_spec(plan, "")
    spec |= {"title": None, "padding": _PADDING}
    if plan.kind not in (ChartKind.NUMBER, ChartKind.PIE):  # these have a size of their own
        room = _LABEL_ROOM if plan.kind is ChartKind.BAR else _AXIS_ROOM
        spec["width"] = max(width - room, _NARROWEST_PLOT)
    if plan.has_series:
        columns = width // _LEGEND_COLUMN
        spec["config"]["legend"] |= {"orient": "top", "columns": columns, "columnPadding": 24}
    elif width < _PHONE:
        spec["config"]["legend"] |= {"orient": "bottom", "direction": "vertical"}
    return "data:image/svg+xml;base64," + base64.b64encode(chart_svg(spec).encode()).decode()


def chart_caption(answer: Answer) -> str | None:
    """What the picture leaves out, or why it is not of the kind that was asked for."""
    if plan := _welcome_plan(answer):
        return " ".join(f"{caveat}." for caveat in plan.caveats) or None
    return why_no_chart(answer)


def _welcome_plan(answer: Answer) -> Plan | None:
    """Unasked, only figures, rankings and series are drawn, and never a plain list."""
    plan = plan_chart(answer)
    if plan is None or answer.chart_kind:
        return plan
    asked = answer.readings[0]._asked
    source = asked.source
    is_ranking = source.best is not None and source.best.value == plan.measure.value
    is_series = plan.kind is ChartKind.LINE and source.entity.series
    is_figures = isinstance(source, Groups) or any(map(is_summary, asked.outputs))
    is_lone_value = len(answer.rows) == len(answer.columns) == 1
    return plan if is_figures or is_ranking or is_series or is_lone_value else None


def needs_table(answer: Answer, *, has_chart: bool) -> bool:
    """A lone value is not repeated under the big number that shows it."""
    return bool(answer.rows) and not (has_chart and len(answer.rows) == len(answer.columns) == 1)
