"""What the check-up finds in simulated pupils: ``python -m benchmarks.check_up [--pupils N]``."""

import random
import sys
from collections.abc import Iterable, Sequence
from itertools import combinations, cycle, islice
from statistics import mean
from typing import NamedTuple

import cobblekey
from benchmarks.check_up_non_readers import NON_READERS, Pupil, Question, learner
from benchmarks.check_up_readers import MISREADINGS, solves
from benchmarks.course_reading import SLIP_RATE
from benchmarks.figures import Report, Section
from cobblekey.lab.estimates import Estimate, Ratio, wilson

MOST_QUESTIONS = 12
SAMPLE_FACTOR = 5
METHOD = """
Each pupil sits `cobblekey.check_up` with a seed of their own. A reader runs the card in CPython,
rewritten for their misreadings by code that the check-up does not share, and slips on one run in
ten. Pairs are taken in turn from all 91, shuffled. The guesser tosses a coin for each run.

Pupils who read no code never slip, and break ties at random. The learner fits a logistic regression
to all of their features, on their marked questions, and then sits new seeds.
These intervals take each check-up as one cluster of runs.
"""


class Target(NamedTuple):
    words: str
    least: float = 0.0
    most: float = 1.0


ONE_OVERALL = Target("at least 90%", least=0.9)
ONE_EACH = Target("at least 75%", least=0.75)
TWO = Target("at least 60%", least=0.6)
RARELY = Target("under 5%", most=0.0499)
GUESSER_NOTICED = Target("at least 90%", least=0.9)
CHANCE = Target("45% to 55%", least=0.45, most=0.55)


class Sitting(NamedTuple):
    """One pupil's whole check-up."""

    questions: list[Question]
    runs: int
    right: int
    findings: frozenset[str]
    is_guessing: bool


def judge(question: Question, misreadings: tuple[str, ...] = ()) -> list[bool]:
    return [solves(question.code, question.kind, run, misreadings) for run in question.runs]


def reader(*misreadings: str) -> Pupil:
    return lambda question, rng: [
        verdict != (rng.random() < SLIP_RATE) for verdict in judge(question, misreadings)
    ]


def guesser(question: Question, rng: random.Random) -> list[bool]:
    return [rng.random() < 0.5 for _ in question.runs]


def sit(pupil: Pupil, seed: int) -> Sitting:
    # A text seed keeps the pupil's random numbers apart from the check-up's.
    check, rng = cobblekey.check_up(seed=seed), random.Random(f"pupil {seed}")
    questions, marks = [], []
    while not check.is_over:
        if len(questions) == MOST_QUESTIONS:
            raise RuntimeError(f"Check-up {seed} asks more than {MOST_QUESTIONS} questions.")
        asked = check.question
        question = Question(asked.code, asked.kind, tuple(map(tuple, asked.runs)))
        answers = pupil(question, rng)
        questions.append(question)
        marks += [given == right for given, right in zip(answers, judge(question), strict=True)]
        check = check.answer(answers)
    return Sitting(questions, len(marks), sum(marks), frozenset(check.findings), check.is_guessing)


class Table:
    """Sits pupils on fresh seeds, and holds each row to its target."""

    def __init__(self, report: Report, section: Section, first_seed: int) -> None:
        self._report, self._section, self._next_seed = report, section, first_seed
        section.table("Pupil", "Measure", "Pupils", "Questions", "Share", "95% interval", "Target")

    def sit(self, pupils: Iterable[Pupil]) -> list[Sitting]:
        sittings = [sit(pupil, seed) for seed, pupil in enumerate(pupils, self._next_seed)]
        self._next_seed += len(sittings)
        return sittings

    def share_of_pupils(
        self, name: str, measure: str, sittings: list[Sitting], hits: list[bool], target: Target
    ) -> None:
        self._row(name, measure, sittings, wilson(mean(hits), len(hits)), target)

    def share_of_runs(self, name: str, sittings: list[Sitting]) -> None:
        right = Ratio()
        for sitting in sittings:
            right.add(sitting.right, sitting.runs)
        self._row(name, "runs judged rightly", sittings, right.share(), CHANCE)

    def _row(
        self, name: str, measure: str, sittings: list[Sitting], share: Estimate, target: Target
    ) -> None:
        is_met = target.least <= share.value <= target.most
        lengths = [len(sitting.questions) for sitting in sittings]
        self._section.row(
            name,
            measure,
            len(sittings),
            f"{mean(lengths):.1f}, at most {max(lengths)}",
            f"{share.value:.1%}",
            f"{share.low:.1%} to {share.high:.1%}",
            target.words if is_met else f"{target.words}: **missed**",
        )
        self._report.require(is_met, f"{name}, {measure}: should be {target.words}")


def _one_misreading(table: Table, pupils: int) -> None:
    everyone, all_hits = [], []
    for name in MISREADINGS:
        sittings = table.sit([reader(name)] * pupils)
        hits = [sitting.findings == {name} for sitting in sittings]
        table.share_of_pupils(f"`{name}`", "exactly that is named", sittings, hits, ONE_EACH)
        everyone += sittings
        all_hits += hits
    table.share_of_pupils(
        "One misreading", "exactly that is named", everyone, all_hits, ONE_OVERALL
    )


def _two_misreadings(table: Table, pupils: int) -> None:
    every_pair = list(combinations(MISREADINGS, 2))
    random.Random(0).shuffle(every_pair)
    pairs = list(islice(cycle(every_pair), SAMPLE_FACTOR * pupils))
    sittings = table.sit(reader(*pair) for pair in pairs)
    hits = [sitting.findings == set(pair) for sitting, pair in zip(sittings, pairs, strict=True)]
    table.share_of_pupils("Two misreadings", "exactly those are named", sittings, hits, TWO)


def _sound_reader(table: Table, pupils: int) -> None:
    sittings = table.sit([reader()] * SAMPLE_FACTOR * pupils)
    named = [bool(sitting.findings) for sitting in sittings]
    table.share_of_pupils("Sound reader", "any is named", sittings, named, RARELY)
    guessing = [sitting.is_guessing for sitting in sittings]
    table.share_of_pupils("Sound reader", "reported as guessing", sittings, guessing, RARELY)


def _guesser(table: Table, pupils: int) -> None:
    sittings = table.sit([guesser] * SAMPLE_FACTOR * pupils)
    named = [bool(sitting.findings) for sitting in sittings]
    table.share_of_pupils("Guesser", "any is named", sittings, named, RARELY)
    guessing = [sitting.is_guessing for sitting in sittings]
    table.share_of_pupils("Guesser", "reported as guessing", sittings, guessing, GUESSER_NOTICED)


def _non_readers(table: Table, pupils: int) -> None:
    seen = []
    for name, pupil in NON_READERS.items():
        sittings = table.sit([pupil] * pupils)
        table.share_of_runs(name, sittings)
        seen += [question for sitting in sittings for question in sitting.questions]
    trained = learner([(question, judge(question)) for question in seen])
    table.share_of_runs("Learns the looks from other seeds", table.sit([trained] * 2 * pupils))


ROWS = {
    "one": _one_misreading,
    "two": _two_misreadings,
    "sound": _sound_reader,
    "guesser": _guesser,
    "non-readers": _non_readers,
}


def main(arguments: Sequence[str]) -> int:
    report = Report("benchmarks.check_up", __doc__)
    report.parser.add_argument(
        "--pupils", type=int, default=40, help="for each misreading; the other rows grow with it"
    )
    report.parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    report.parser.add_argument("--seed", type=int, default=0, help="the first pupil's seed")
    options = report.parse(arguments)
    if options.pupils < 1:
        report.parser.error("--pupils must be at least 1")
    with report.section("check-up", METHOD) as section:
        table = Table(report, section, options.seed)
        for name in options.rows:
            ROWS[name](table, options.pupils)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
