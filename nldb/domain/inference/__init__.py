"""What tables, columns and keys mean, from their names and profiles."""
