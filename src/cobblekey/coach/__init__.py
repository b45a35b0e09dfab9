"""What teaches the games: tutorials, hints, reviews and the practice board."""

from cobblekey.coach.advisers import has_adviser
from cobblekey.coach.tutorials import has_tutorial

__all__ = ["has_adviser", "has_tutorial"]
