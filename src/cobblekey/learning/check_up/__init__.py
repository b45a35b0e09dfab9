"""The check-up: questions that tell the misreadings apart, and what a pupil's answers show.

``docs/check-up.md`` describes the method. Every function here runs card code.
"""

from cobblekey.learning.check_up.adaptive import (
    MAX_QUESTIONS,
    CheckUp,
    CheckUpJson,
    check_up,
    start,
)
from cobblekey.learning.check_up.diagnosis import Diagnosis, Finding, diagnose, explaining, tells
from cobblekey.learning.check_up.model import Judgement, Question, QuestionJson
from cobblekey.learning.check_up.practice_set import Seen, is_cleared, practice, runs_of

__all__ = [
    "MAX_QUESTIONS",
    "CheckUp",
    "CheckUpJson",
    "Diagnosis",
    "Finding",
    "Judgement",
    "Question",
    "QuestionJson",
    "Seen",
    "check_up",
    "diagnose",
    "explaining",
    "is_cleared",
    "practice",
    "runs_of",
    "start",
    "tells",
]
