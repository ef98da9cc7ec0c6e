"""The index of stored text."""
