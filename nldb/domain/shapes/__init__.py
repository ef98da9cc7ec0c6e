"""Find what the data really is where a table is not one kind of thing, or a cell one value."""
