"""The database. It stores tables and their changes as JSON, and knows no game."""
