"""Serve agents over the Model Context Protocol. They ask in English, and never write SQL."""
