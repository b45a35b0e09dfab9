"""Help with learning the games: hints, reviews and puzzles."""
