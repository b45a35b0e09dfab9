"""Help with learning the games: hints, reviews and puzzles."""

from cobblekey.coach.puzzles import puzzle

__all__ = ["puzzle"]
