"""What teaches the games: tutorials, hints, reviews and the practice board."""
