"""From a logical form to rows."""
