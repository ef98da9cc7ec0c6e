"""An answer's chart, as a picture to set in a page that already gives the restatement."""

from __future__ import annotations

import base64

from nldb.answer import Answer
from nldb.output.charts import chart_svg


def chart_picture(answer: Answer, width: int) -> str | None:
    """A `data:` URL, so that it needs no other file and can run no script."""
    spec = answer.chart()
    if spec is None:
        return None
    caveat = spec.pop("title").get("subtitle")
    if caveat:
        spec["title"] = {"text": caveat, "fontWeight": "normal"}
    spec |= {"width": width, "padding": 4, "autosize": {"type": "fit-x", "contains": "padding"}}
    return "data:image/svg+xml;base64," + base64.b64encode(chart_svg(spec).encode()).decode()


def needs_table(answer: Answer, *, has_chart: bool) -> bool:
    """A lone value is not repeated under the big number that shows it."""
    return bool(answer.rows) and not (has_chart and len(answer.rows) == len(answer.columns) == 1)
