"""Writing exercises: order the lines, fix the bug, and write a card.

An exercise is made afresh from its name, ``KIND/UNIT/SEED``, so nothing about it is stored.
"""

from cobblekey.learning.exercises.marking import MarkJson, mark
from cobblekey.learning.exercises.model import KINDS, MAX_SEED, Exercise, exercise, exercise_name
from cobblekey.learning.exercises.posing import ExerciseJson, exercise_title, pose

__all__ = [
    "KINDS",
    "MAX_SEED",
    "Exercise",
    "ExerciseJson",
    "MarkJson",
    "exercise",
    "exercise_name",
    "exercise_title",
    "mark",
    "pose",
]
