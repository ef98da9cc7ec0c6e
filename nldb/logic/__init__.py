"""The logical form, and pure functions over it."""
