"""What a database is about: entities, attributes, links and stored values."""
