"""A class's set work, by number."""

from typing import TYPE_CHECKING

from cobblekey.server.classes.events import ItemAnswered, PuzzlesSet, QuizSet, WritingSet
from cobblekey.server.classes.misreadings.events import PracticeSet
from cobblekey.server.classes.parts import Part
from cobblekey.server.classes.set_work.base import SetWork
from cobblekey.server.classes.set_work.check_up import CheckUpSet, NextRuns, SetCheckUp
from cobblekey.server.classes.set_work.practice import NextPractice, SetPractice
from cobblekey.server.classes.set_work.puzzles import NextPuzzle, Puzzles
from cobblekey.server.classes.set_work.quiz import NextQuestion, Quiz
from cobblekey.server.classes.set_work.writing import NextExercise, Writing

if TYPE_CHECKING:
    from cobblekey.server.classes.state import ClassState

WorkSet = QuizSet | PuzzlesSet | CheckUpSet | PracticeSet | WritingSet
NextItem = NextQuestion | NextPuzzle | NextRuns | NextPractice | NextExercise
AnyWork = SetWork[NextItem]


class WorkRegistry(Part[WorkSet | ItemAnswered]):
    def __init__(self) -> None:
        self.by_number: dict[int, AnyWork] = {}

    def apply(self, event: WorkSet | ItemAnswered, at: float, state: "ClassState") -> None:
        if event["type"] == "task":
            state.task = self.add(event, state)
        elif work := self.by_number.get(event["task"]) if "task" in event else state.task:
            work.apply(event, at)

    def add(self, content: WorkSet, state: "ClassState") -> AnyWork:
        """Its number is that of the event that is being applied."""
        number = state.event_count
        work: AnyWork
        match content["kind"]:
            case "quiz":
                work = Quiz(number, content)
            case "puzzles":
                work = Puzzles(number, content)
            case "check-up":
                work = SetCheckUp(number, content)
            case "practice":
                work = SetPractice(number, content, state)
            case "writing":
                work = Writing(number, content)
        self.by_number[number] = work
        return work
