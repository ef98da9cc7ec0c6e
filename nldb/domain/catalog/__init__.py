"""What a database declares: its tables, columns and keys."""
