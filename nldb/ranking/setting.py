"""How strange a database is: confidence is lower where names and keys say less."""

from __future__ import annotations

import math

from nldb.domain.model import Domain
from nldb.words.dictionary import is_word

WIDE_TABLE = 15  # columns


def strangeness(domain: Domain) -> dict[str, float]:
    """Coarse on purpose, so that no model can tell one database by these."""
    entities, links = domain.entities, domain.links
    words = [word for e in entities for a in e.attributes for word in (*e.words, *a.words)]
    unread = sum(not is_word(word) for word in words if word != "id")
    return {
        "columns": round(math.log(1 + sum(len(entity.attributes) for entity in entities), 4)),
        "unread-names": unread > len(words) / 8,
        "undeclared-links": sum(link.declared for link in links) <= len(links) / 2,
        "wide-tables": any(len(entity.attributes) > WIDE_TABLE for entity in entities),
    }
