"""Seeded random input for the query parsers."""

import random

QUERY_FRAGMENTS = [
    *'(()) "“”（）/-*&|~,。\n\0猫é²٣ß',
    *("cat", "3", " AND ", " or ", "NOT ", " NEAR", "/2 "),
]


def generate_queries(seed, query_count):
    """Yield strings that are mostly query syntax, with an occasional arbitrary character."""
    rng = random.Random(seed)
    for _ in range(query_count):
        character = chr(rng.randrange(rng.choice([0x80, 0x3000, 0x110000])))
        yield "".join(rng.choices([*QUERY_FRAGMENTS, character, character], k=rng.randrange(9)))
