"""From the text of a question to a lattice of word senses."""
