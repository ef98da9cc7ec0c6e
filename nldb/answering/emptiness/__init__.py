"""Why an answer is empty."""

from nldb.answering.emptiness.causes import Explanation, explain_empty

__all__ = ["Explanation", "explain_empty"]
