"""From the draft of a whole question to its logical forms."""
