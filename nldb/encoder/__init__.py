"""A small sentence encoder, run with numpy. It links words to the schema and judges readings."""
