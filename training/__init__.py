"""Training of the ranker and of its confidence. See docs/accuracy.md."""
