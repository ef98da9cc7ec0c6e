"""Seeded generators of the samples' CSV files: `python -m sample_db.generate [FOLDER]`."""
