"""What teaches the games: tutorials, hints and reviews."""
