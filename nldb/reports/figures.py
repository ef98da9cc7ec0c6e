"""An answer's chart, as a picture to set in a page that already gives the restatement."""

from __future__ import annotations

import base64

from nldb.answer import Answer
from nldb.language.chart_request import ChartKind
from nldb.output.chart_plan import plan_chart
from nldb.output.charts import chart_spec, chart_svg

# Pixels left beside the plot. Vega's own fitting would cut off the figure at the end of a bar.
_AXIS_ROOM, _LABEL_ROOM = 70, 190
_NARROWEST_PLOT = 120


def chart_picture(answer: Answer, width: int) -> str | None:
    """About `width` pixels wide. As a `data:` URL it needs no file and can run no script."""
    plan = plan_chart(answer)
    if plan is None:
        return None
    spec = chart_spec(plan, "")
    if plan.kind not in (ChartKind.NUMBER, ChartKind.PIE):  # these have a size of their own
        room = _LABEL_ROOM if plan.kind is ChartKind.BAR or plan.series_name else _AXIS_ROOM
        spec["width"] = max(width - room, _NARROWEST_PLOT)
    title = {"text": plan.caveat, "fontWeight": "normal"} if plan.caveat else None
    spec |= {"title": title, "padding": 4}
    return "data:image/svg+xml;base64," + base64.b64encode(chart_svg(spec).encode()).decode()


def needs_table(answer: Answer, *, has_chart: bool) -> bool:
    """A lone value is not repeated under the big number that shows it."""
    return bool(answer.rows) and not (has_chart and len(answer.rows) == len(answer.columns) == 1)
