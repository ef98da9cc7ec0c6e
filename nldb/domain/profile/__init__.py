"""What the rows of a database hold."""
