"""The speed table of docs/performance.md."""
