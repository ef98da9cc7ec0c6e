"""Line breaks and indentation for printed SQL."""

from __future__ import annotations

import re

_QUOTED = r"""'[^']*'|"[^"]*"|`[^`]*`"""
_CLAUSES = "SELECT|FROM|LEFT OUTER JOIN|INNER JOIN|JOIN|WHERE|GROUP BY|HAVING|ORDER BY|LIMIT"
_TIDIED = {" \n(": " (", ", \n": ",\n", " OFFSET 0": ""}
# Quoted text comes first, so that nothing inside it is touched.
_TOKEN = re.compile(
    rf"{_QUOTED}|DISTINCT FROM|{'|'.join(map(re.escape, _TIDIED))}|[()]"
    rf"|\s*\b(?P<clause>{_CLAUSES})\b"
)
_INDENT = "  "


def lay_out(sql: str) -> str:
    """Start each clause on a line of its own, indented by the depth of its subquery."""
    brackets = [True]  # for each open bracket, whether it holds a SELECT

    def place(token: re.Match[str]) -> str:
        text, clause = token[0], token["clause"]
        if text.endswith("("):
            brackets.append(sql.startswith("SELECT", token.end()))
        elif text == ")":
            if brackets.pop():
                return f"\n{_INDENT * (sum(brackets) - 1)})"
        elif clause and brackets[-1]:
            return f"\n{_INDENT * (sum(brackets) - 1)}{clause.replace(' OUTER', '')}"
        return _TIDIED.get(text, text)

    return _TOKEN.sub(place, sql).strip()
