"""Tournaments between bots, and reports on how balanced a game is."""
