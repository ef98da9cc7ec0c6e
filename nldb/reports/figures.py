"""An answer's chart, as a picture to set in a page that already gives the restatement."""

from __future__ import annotations

import base64

from nldb.answer import Answer
from nldb.output.chart_plan import plan_chart
from nldb.output.chart_request import ChartKind
from nldb.output.charts import chart_spec, chart_svg

# Pixels left beside the plot. Vega's own fitting would cut off the figure at the end of a bar.
_AXIS_ROOM, _LABEL_ROOM = 70, 190
_NARROWEST_PLOT = 120


def chart_picture(answer: Answer, width: int) -> str | None:
    """About `width` pixels wide. As a `data:` URL it needs no file and can run no script."""
    plan = plan_chart(answer)
    if plan is None:
        return None
    has_labels = plan.kind in (ChartKind.BAR, ChartKind.PIE) or plan.series_name
    plot = max(width - (_LABEL_ROOM if has_labels else _AXIS_ROOM), _NARROWEST_PLOT)
    spec = chart_spec(plan, "")
    if plan.kind in (ChartKind.NUMBER, ChartKind.PIE):
        plot = min(plot, spec["width"])
    title = {"text": plan.caveat, "fontWeight": "normal"} if plan.caveat else None
    spec |= {"title": title, "width": plot, "padding": 4}
    return "data:image/svg+xml;base64," + base64.b64encode(chart_svg(spec).encode()).decode()


def needs_table(answer: Answer, *, has_chart: bool) -> bool:
    """A lone value is not repeated under the big number that shows it."""
    return bool(answer.rows) and not (has_chart and len(answer.rows) == len(answer.columns) == 1)
