"""Answers as tables, files and charts. Stored text stays text in every one of them."""
