"""Each gives spans of a question one kind of sense: names, values, numbers, dates."""
