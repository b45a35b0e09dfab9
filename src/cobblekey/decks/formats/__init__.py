"""A reader for each format that a deck can be saved in."""
