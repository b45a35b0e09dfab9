"""Check generated puzzles against the rules: ``python -m benchmarks.puzzles [COUNT]``.

The reference solvers here use only a puzzle's position and the public interface. They try moves
with ``State.play`` and ``legal_moves``, and share no search or pruning with the generators.
"""

import sys
import time
from collections.abc import Iterator
from itertools import combinations

import cobblekey
from benchmarks.figures import Report, Section
from cobblekey import IllegalMove, State
from cobblekey.learning.puzzles import KINDS, LEVELS, Puzzle

Verdicts = dict[str, bool]
"""Answers that a player could give, and whether the rules make each one right."""


def attempt(state: State, move: str) -> State | None:
    try:
        return state.play(move)
    except IllegalMove:
        return None


def solves(puzzle: Puzzle, state: State) -> Verdicts:
    [run] = puzzle.runs
    places = [f"{x},0={card}" for x, card in enumerate([run["action"], *run["cards"]])]
    solved = attempt(state, f"lay {' '.join(places)}") is not None
    return {"yes": solved, "no": not solved}


def asterisk(puzzle: Puzzle, state: State) -> Verdicts:
    shown = state.view(0).to_json()
    runs = {run["action"]: run["cards"] for run in shown["runs"]}
    assert runs == {run["action"]: list(run["cards"]) for run in puzzle.runs}
    [cell] = [cell for cell, card in shown["table"].items() if card == "*"]
    fit = tuple(card for card in puzzle.choices if attempt(state, f"replace {cell}={card}"))
    sizes = range(1, len(puzzle.choices) + 1)
    return {" ".join(pick): pick == fit for n in sizes for pick in combinations(puzzle.choices, n)}


def wrong_play(puzzle: Puzzle, state: State) -> Verdicts:
    loose = cobblekey.from_position(puzzle.position, referee="challenge")
    verdicts = {play: attempt(state, play) is None for play in puzzle.choices}
    for play, wrong in verdicts.items():
        assert (loose.play(play).play("challenge").scores[0] == 0) == wrong
    assert sum(verdicts.values()) == 1
    return verdicts


def best_play(puzzle: Puzzle, state: State) -> Verdicts:
    """Every play of the right shape is tried, so as not to rely on the search for correct ones."""
    shaped = cobblekey.from_position(puzzle.position, referee="challenge").legal_moves()
    tried = {str(move): attempt(state, str(move)) for move in shaped}
    scores = {move: after.scores[0] for move, after in tried.items() if after}
    assert puzzle.points == max(scores.values())
    return {move: score == puzzle.points for move, score in scores.items()}


def key(puzzle: Puzzle, state: State) -> Verdicts:
    verdicts: Verdicts = {}
    hopeless: set[str] = set()
    for first, after in turns(state):
        verdicts["; ".join(first)] = bool(after.winners)
        if after.winners or puzzle.turns == 1:
            continue
        # Other tiles never get in the way, so a second turn that failed once is not tried again.
        own = "".join(tile if tile in "Ee" else "." for tile in board_of(after))
        if own not in hopeless:
            ways = [second for second, end in turns(after_other_turn(after)) if end.winners]
            verdicts |= {"; ".join(first + second): True for second in ways}
            if not ways:
                hopeless.add(own)
    return verdicts


def turns(state: State) -> Iterator[tuple[tuple[str, ...], State]]:
    """Every whole turn of seat 0. If a key stands for the other seat, play comes straight back."""
    for move in state.legal_moves():
        after = state.play(move)
        if after.to_move != 0 or after.scores != state.scores:
            yield (str(move),), after
        else:
            yield from (((str(move), *rest), end) for rest, end in turns(after))


def board_of(state: State) -> str:
    return "".join(state.view(None).to_json()["board"])


def after_other_turn(state: State) -> State:
    """The other seat flips two of its own tiles."""
    fire = [n for n, tile in enumerate(board_of(state)) if tile in "Ff"]
    for n in fire:
        if state.to_move != 0:
            state = attempt(state, f"flip {'abcd'[n % 4]}{4 - n // 4}") or state
    return state


REFERENCE_SOLVERS = {
    "solves": solves,
    "asterisk": asterisk,
    "wrong-play": wrong_play,
    "best-play": best_play,
    "key": key,
}
MAX_WRONG_TRIED = 300


def faults(puzzle: Puzzle) -> list[str]:
    """The answers on which the puzzle and the rules disagree."""
    verdicts = REFERENCE_SOLVERS[puzzle.kind](puzzle, cobblekey.from_position(puzzle.position))
    right = {answer for answer, is_right in verdicts.items() if is_right}
    assert right, "the puzzle has no answer"
    wrong = [answer for answer in verdicts if answer not in right]
    asked = [*right, *wrong[:: len(wrong) // MAX_WRONG_TRIED + 1]]
    misjudged = {answer for answer in asked if puzzle.is_right(answer) != verdicts[answer]}
    return sorted(misjudged | (right ^ set(puzzle.answers)))


METHOD = """
Puzzles of each kind, a third at each level, are judged with `State.play` and `legal_moves` alone.
The times are CPU time to make one puzzle.
"""


def measure(report: Report, section: Section, kind: str, count: int) -> None:
    answers = disagreements = 0
    times = []
    for seed in range(count):
        began = time.process_time()
        puzzle = cobblekey.puzzle(kind, seed, level=LEVELS[seed % len(LEVELS)])
        times.append(1000 * (time.process_time() - began))
        answers += len(puzzle.answers)
        wrong = faults(puzzle)
        disagreements += len(wrong)
        report.require(not wrong, f"{kind}, seed {seed}: the rules disagree on {wrong[:3]}")
    times.sort()
    section.row(kind, count, answers, disagreements, f"{times[count // 2]:.1f}", f"{times[-1]:.0f}")


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.puzzles", __doc__)
    report.parser.add_argument("count", nargs="?", type=int, default=200, help="of each kind")
    options = report.parse(arguments)
    with report.section("puzzles", METHOD) as section:
        titles = "Puzzles", "Right answers", "Disagreements", "Median ms", "Slowest ms"
        section.table("Kind", *titles)
        for kind in KINDS:
            measure(report, section, kind, options.count)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
