"""Saved reports: files of titled questions, answered together and rendered as one document."""
