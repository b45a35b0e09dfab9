"""The programming concepts that the standard Action Cards and the card families teach."""

CONCEPTS = (
    "equals",
    "comparisons",
    "variables",
    "remainders",
    "if-else",
    "and-or",
    "strings",
    "match",
    "patterns",
    "for-loops",
    "totals",
    "while-loops",
    "lists",
    "indexes",
    "tuples",
    "dicts",
    "sets",
    "functions",
    "recursion",
)
"""In the order of a first course. Each has its words in ``concepts.toml``."""
