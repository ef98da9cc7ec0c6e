"""Ask any SQL database a question in English."""
