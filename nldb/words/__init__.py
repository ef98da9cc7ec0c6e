"""General English, apart from any database: word forms, kinship and concepts."""
