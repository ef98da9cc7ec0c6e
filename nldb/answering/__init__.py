"""One turn: screening, parsing, the answer policy, empty answers and completions."""
