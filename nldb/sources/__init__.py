"""What questions are asked of: a database, or a SQLite copy of files or DataFrames."""
