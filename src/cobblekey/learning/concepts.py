"""The programming concepts that the standard Action Cards teach."""

CONCEPTS = (
    "if-else",
    "and-or",
    "remainders",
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
