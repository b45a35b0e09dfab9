"""Users' own decks: reading and writing their files, and checking and measuring their cards.

A file goes from bytes to text (``decoding``), to rows (``formats``, ``grids``) or a TOML mapping,
and then to a draft of a deck (``cards``, ``codinca``) with its ``diagnostics``.
"""
