"""Conversations: pronouns, fragments and questions back."""
