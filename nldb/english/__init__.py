"""From a logical form to English."""
