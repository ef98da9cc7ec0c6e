"""Which reading is best, and how sure that is."""
