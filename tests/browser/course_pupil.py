"""A pupil at a unit of the course, who learns the right answers from the stored attempt."""

from dataclasses import replace

from playwright.sync_api import expect

from benchmarks.check_up_readers import solves as reads
from cobblekey.learning.check_up import Question
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.match import SEAT
from cobblekey.learning.course.questions import QUESTIONS
from cobblekey.learning.course.units import units
from cobblekey.learning.exercises import KINDS
from tests.browser.card_player import PLAYERS

KEY = "cobblekey.course.attempt.{}"
READ = "key => JSON.parse(localStorage[key] ?? 'null')"


class Pupil:
    def __init__(self, page, unit, using="mouse"):
        self.page = page
        self.unit = units()[unit]
        self.player = PLAYERS[self.unit.game](page, using)
        self.verdict = page.locator(".unit__verdict")
        self.coach = page.locator(".coach")
        self.main_button = page.locator(".unit__foot .button--main")

    def stored_key(self):
        return KEY.format(self.unit.id)

    def plant(self, attempt, **place):
        """Open the unit with work in progress, past its steps."""
        stored = {"attempt": attempt.to_json(), "predictions": 99, **place}
        self.page.goto("/rules/cobble")
        self.page.evaluate(
            "([key, value]) => { localStorage[key] = JSON.stringify(value) }",
            [self.stored_key(), stored],
        )
        self.page.goto(f"/course/{self.unit.id}")

    def attempt(self):
        """None once it is finished."""
        stored = self.page.evaluate(READ, self.stored_key())
        return Attempt.from_json(stored["attempt"]) if stored else None

    def progress(self):
        return self.page.evaluate(READ, "cobblekey.course")

    def choice(self, solves):
        return self.page.locator(".unit__choice", has_text=str(solves))

    def choose(self, solves):
        self.player.press(self.choice(solves))
        self.verdict.wait_for()

    def go_on(self):
        self.player.press(self.main_button)
        expect(self.verdict).to_have_count(0)

    def best_move(self):
        """It waits for the bots' moves to be shown."""
        state = self.attempt().match.state
        self.page.locator(".board").wait_for()
        self.player.sees(state)
        return max(state.legal_moves(), key=lambda move: move.points)

    def make(self, move):
        state = self.attempt().match.state
        self.player.make(str(move), state.view(SEAT).to_json())
        logged = len(state.play(move).view(None).to_json()["log"])
        self.page.wait_for_function(
            "length => document.querySelector('.board').dataset.logged >= length", arg=logged
        )

    def finish_match(self):
        """Play on to the result. It returns what the coach said of the match."""
        while not self.attempt().match.state.is_over:
            self.make(self.best_move())
        self.coach.get_by_role("button").wait_for()
        ending = self.coach.inner_text()
        self.player.press(self.coach.get_by_role("button"))
        self.page.locator(".unit-result").wait_for()
        return ending

    def reach_check_up(self):
        """From the match's result, skipping the writing."""
        self.player.press(self.main_button)
        for kind in KINDS:
            self.page.locator(f'.exercise[data-kind="{kind}"]').wait_for()
            self.player.press(self.page.get_by_role("button", name="Skip"))
        expect(self.page.locator(".unit h2")).to_have_text("Check-up")

    def judge_runs(self, question, *misreadings):
        """Answer the question on show, as a pupil with these misreadings would."""
        rows = self.page.locator(".check-ask__run")
        expect(rows).to_have_count(len(question.runs))
        shown = rows.first.element_handle()
        for row, run in zip(rows.all(), question.runs, strict=True):
            said = reads(question.code, question.kind, run, misreadings)
            self.player.press(row.locator(".check-choice", has_text=str(said)))
        self.player.press(self.main_button)
        shown.wait_for_element_state("hidden")

    def check_up_question(self):
        stored = self.page.evaluate(READ, self.stored_key())
        question = stored["stages"]["check_up"]["checkUp"]["question"]
        return question and Question.from_json(question)

    def take_check_up(self, *misreadings):
        """From its first screen, or one of its questions, to its summary."""
        if not self.page.locator(".check-ask").count():
            self.player.press(self.main_button)
            self.page.locator(".check-ask").wait_for()
        while question := self.check_up_question():
            self.judge_runs(question, *misreadings)


def answered(unit, seed=1, missed=()):
    """An attempt with every question right."""
    attempt = Attempt.start(units()[unit], seed, missed)
    for _ in range(QUESTIONS):
        attempt = attempt.answer(attempt.question.solves)
    return attempt


def turns(unit, seed=1):
    """An attempt with every question right, before each of the pupil's moves and at the end."""
    yield (attempt := answered(unit, seed))
    while not attempt.match.state.is_over:
        move = max(attempt.match.state.legal_moves(), key=lambda move: move.points)
        attempt = replace(attempt, match=attempt.match.play(str(move))[0].bot_moves(seed)[0])
        yield attempt


def played(unit, seed=1):
    """An attempt with every question right, and its match played out."""
    return list(turns(unit, seed))[-1]
