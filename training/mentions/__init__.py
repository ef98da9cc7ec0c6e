"""Questions whose mentions of a schema are marked, for the linker to learn everyday words from."""
