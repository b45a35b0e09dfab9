"""Decks of one's own: reading and writing their files, and checking and measuring their cards."""
