"""Domain files: what an owner says about a database that the database cannot say."""
