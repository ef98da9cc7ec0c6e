"""Opening a database, and keeping every query on it read-only and bounded."""
