"""Who earns each unit's pass: ``python -m benchmarks.course [--seeds N] [--units ID ...]``."""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from statistics import mean
from typing import NamedTuple

from benchmarks import course_answers as answers
from benchmarks import course_plays as plays
from benchmarks.course_answers import Answerer, Shown, Told
from benchmarks.course_plays import Player
from benchmarks.figures import Report, Section
from cobblekey.learning.course.attempt import Attempt
from cobblekey.learning.course.marks import Mark
from cobblekey.learning.course.match import ROUNDS, Match
from cobblekey.learning.course.units import units

READER_AT_LEAST = 0.9
NON_READER_UNDER = 0.05
METHOD = """
Each cell is the share of seeds that pass at the first try / within two tries. The children are
simulated, and were written without sight of the scoring or of how questions are made. A second try
takes the next seed. The reader brings its misses to it. To save time, any other child's match is
not played if its answers would fail even with a flawless one.

The reader runs each card's code in Python. A slip, one time in ten, is the opposite answer to a
question, or a wrong play sent in place of the move that it meant. After a refusal it can slip
again. It takes the best of the right plays with fewest cards, and passes if it has none. No child
but the hint taker lays more than four cards in League. A shared win is split.

The trier sends plays, shortest first, until one is accepted. The hint taker plays every hint. Both
guess the questions. After the kickoff, the trier and those below choose among the 500 shortest
plays, and those below pass after three refusals in a turn.

By look: every rule for answering is paired with every rule for playing, and the unit's most
successful pair is shown. Picking the best of so many overstates it, most of all with few seeds.

The word spotter says True when a colour or number of the run is printed in the code, and plays such
cards first. It looks at the code, and for a lone `==` that is reading, so it has no limit.
"""


class Child(NamedTuple):
    name: str
    answerer: Answerer
    player: Player


READER = Child("the reader", answers.read, plays.read)
TRIER = Child("the trier", answers.guess, plays.try_until_accepted)
HINT_TAKER = Child("the hint taker", answers.guess, plays.take_hint)
WORD_SPOTTER = Child("the word spotter", answers.spot_words, plays.spot_words)
LOOKERS = [
    Child(f"{answering}; {playing}", answerer, player)
    for answering, answerer in answers.BY_LOOK.items()
    for playing, player in plays.BY_LOOK.items()
]
NON_READERS = [TRIER, HINT_TAKER, *LOOKERS]


class Passes(NamedTuple):
    """Whether one child passed, or the share that did."""

    first_try: float
    two_tries: float

    def __str__(self) -> str:
        return f"{self.first_try:.1%} / {self.two_tries:.1%}"


@lru_cache(maxsize=8)
def _start(unit_id: str, seed: int, missed: tuple[str, ...]) -> Attempt:
    return Attempt.start(units()[unit_id], seed, missed=missed)


class Questions:
    """One try's questions, made once for every child, since they do not depend on the answers."""

    def __init__(self, unit_id: str, seed: int, missed: Sequence[str] = ()) -> None:
        self._seed = f"answers {unit_id} {seed}"
        self._steps = []
        self._answered = {}
        attempt = _start(unit_id, seed, tuple(missed))
        while question := attempt.question:
            after = {answer: attempt.answer(answer) for answer in (True, False)}
            marks = {answer: after[answer].answers[-1] for answer in after}
            shown = Shown(question.card.code, question.card.kind, tuple(question.run))
            self._steps.append((shown, marks))
            attempt = after[True]
        self.attempt = attempt

    def answer(
        self, answerer: Answerer, earlier: Sequence[Told] = ()
    ) -> tuple[Attempt, list[Told]]:
        """The attempt as this child leaves it, and all that the child has been told."""
        key = answerer, tuple(earlier)
        if key not in self._answered:
            rng, told, given = random.Random(self._seed), list(earlier), []
            for shown, marks in self._steps:
                answer = answerer(shown, told, rng)
                given.append(marks[answer])
                told.append(Told(shown, answer == marks[answer].right))
            self._answered[key] = replace(self.attempt, answers=tuple(given)), told
        return self._answered[key]


def measure(unit_id: str, seeds: int) -> tuple[dict[Child, Passes], float]:
    """How often each child passes the unit, and how often the reader wins its match."""

    @cache
    def played(player: Player, seed: int) -> Match:
        return plays.play_match(_start(unit_id, seed, ()).match, player, seed)

    def result(child: Child, questions: Questions, seed: int, earlier: Sequence[Told] = ()):
        attempt, told = questions.answer(child.answerer, earlier)
        at_best = replace(attempt, match=flawless).result()
        if child is not READER and not at_best["passed"]:
            return at_best, told
        return replace(attempt, match=played(child.player, seed)).result(), told

    flawless = replace(played(READER.player, 0), marks=dict.fromkeys(range(ROUNDS), Mark((), True)))

    outcomes, wins = defaultdict(list), []
    for seed in range(seeds):
        first = Questions(unit_id, seed)
        shared_second = Questions(unit_id, seed + 1)
        for child in (READER, WORD_SPOTTER, *NON_READERS):
            outcome, told = result(child, first, seed)
            if outcome["passed"]:
                outcomes[child].append(Passes(True, True))
                continue
            second = shared_second
            if child is READER:
                second = Questions(unit_id, seed + 1, outcome["missed"])
            outcome, _ = result(child, second, seed + 1, told)
            outcomes[child].append(Passes(False, outcome["passed"]))
        winners = played(READER.player, seed).state.winners
        # Seats 0 and 1 are the two sides in both games.
        wins.append((0 in winners) / len({0, 1}.intersection(winners)))
    return {child: _average(passes) for child, passes in outcomes.items()}, mean(wins)


def _average(passes: Iterable[Passes]) -> Passes:
    return Passes(*map(mean, zip(*passes, strict=True)))


def check(report: Report, unit_id: str, passes: dict[Child, Passes]) -> None:
    share = passes[READER].two_tries
    report.require(share >= READER_AT_LEAST, f"{unit_id}: the reader passes only {share:.1%}")
    for child in (TRIER, HINT_TAKER, _best_looker(passes)):
        share = passes[child].two_tries
        report.require(share < NON_READER_UNDER, f"{unit_id}: {child.name} passes {share:.1%}")


def _best_looker(passes: dict[Child, Passes]) -> Child:
    return max(LOOKERS, key=lambda child: (passes[child].two_tries, passes[child].first_try))


def _rules_table(section: Section, measured: Sequence[dict[Child, Passes]]) -> None:
    section.table("By look, over all units and pairs", "Rule", "Passes")
    for part, rules in (("Answers", answers.BY_LOOK), ("Plays", plays.BY_LOOK)):
        for name, rule in rules.items():
            children = [child for child in LOOKERS if rule in (child.answerer, child.player)]
            section.row(
                part, name, _average(unit[child] for unit in measured for child in children)
            )


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.course", __doc__)
    report.parser.add_argument("--seeds", type=int, default=200)
    report.parser.add_argument("--units", nargs="+", choices=list(units()), default=list(units()))
    options = report.parse(arguments)
    if options.seeds < 1:
        report.parser.error("--seeds must be at least 1")
    with report.section("course", METHOD) as section:
        section.table(
            *("Unit", "Seeds", "Reader", "Reader wins", "Trier", "Hint taker"),
            *("Best by look", "Its answers; its plays", "Word spotter"),
        )
        measured = []
        for unit_id in options.units:
            passes, wins = measure(unit_id, options.seeds)
            looker = _best_looker(passes)
            section.row(
                *(f"`{unit_id}`", options.seeds, passes[READER], f"{wins:.0%}"),
                *(passes[TRIER], passes[HINT_TAKER], passes[looker]),
                looker.name if passes[looker].two_tries else "",
                passes[WORD_SPOTTER],
            )
            check(report, unit_id, passes)
            measured.append(passes)
        _rules_table(section, measured)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
