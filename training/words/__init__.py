"""The stages of build_words.py."""
