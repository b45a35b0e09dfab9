"""Whether the coach can be trusted: ``python -m benchmarks.coach [--games N] [--threats N]``.

Exits with 1 if a review faults too many of ``master``'s turns, or if following hints loses at once
more often than ``hard`` does.
"""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import count, islice

import cobblekey
from benchmarks.figures import Report, Section
from benchmarks.strength import PLAYERS
from cobblekey import Bot, State
from cobblekey.bots.warm_up import warm_up
from cobblekey.coach import hints
from cobblekey.games.codinca.keys import KEYS_TO_WIN

MAX_FAULTED = 0.10
# About what 0.1 s a decision gives each in Codinca.
MASTER_EFFORT = 200
HARD_EFFORT = 100
REVIEWED = ("master", "easy")
METHOD = f"""
`master` plays `easy`, with an effort of {MASTER_EFFORT}, and the review judges the turns of
both. A turn falls short if its `cost` is above 0, which is what a review with no estimate mostly
goes by.

The threats are the turns of two-player games between `medium` bots on which the rival had three
keys. Each way of playing takes the turn, and loses at once if `hard` then wins with the rival's
real key, with or without Spirit Cards. Turns from one game are not independent.
"""


def play_turn(state: State, player: Bot) -> State:
    began = state.to_move, state.scores
    while not state.is_over and (state.to_move, state.scores) == began:
        state = state.play(player.choose(state.view(state.to_move)))
    return state


def add_faults(report: Report, section: Section, game: str, games: int) -> None:
    turns, faulted, short = Counter[str](), Counter[str](), Counter[str]()
    seconds = 0.0
    for seed in range(games):
        state = cobblekey.new_game(game, PLAYERS[game], seed=seed)
        levels = [REVIEWED[(seat + seed) % 2] for seat in range(PLAYERS[game])]
        players = [cobblekey.bot(level, seed=seed, effort=MASTER_EFFORT) for level in levels]
        while not state.is_over:
            state = play_turn(state, players[state.to_move])
        start = time.process_time()
        for turn in cobblekey.review(state).turns:
            level = levels[turn.seat]
            turns[level] += 1
            faulted[level] += turn.faulted
            short[level] += turn.cost > 0
        seconds += time.process_time() - start
    for level in REVIEWED:
        shares = [f"{found[level] / turns[level]:.1%}" for found in (faulted, short)]
        cpu = f"{seconds / games:.1f} s"
        section.row(game.title(), f"`{level}`", games, turns[level], *shares, cpu)
    share = faulted["master"] / turns["master"]
    report.require(
        share < MAX_FAULTED, f"{game.title()}: {share:.0%} of master's turns are faulted"
    )


def threats() -> Iterator[State]:
    for seed in count():
        state, player = cobblekey.new_game("codinca", seed=seed), cobblekey.bot("medium", seed=seed)
        while not state.is_over:
            if state.scores[1 - state.to_move] == KEYS_TO_WIN - 1:
                yield state
            state = play_turn(state, player)


def loses_at_once(after: State, seat: int) -> bool:
    if not after.is_over:
        after = play_turn(after, cobblekey.bot("hard", seed=0, effort=1))
    return after.scores[1 - seat] == KEYS_TO_WIN


def follow_hint(state: State) -> State:
    return reduce(State.play, cobblekey.hint(state.view(state.to_move)).moves, state)


def follow_plain_hint(state: State) -> State:
    return reduce(State.play, hints.advise(state.view(state.to_move)).moves, state)


def play_as_hard(state: State) -> State:
    return play_turn(state, cobblekey.bot("hard", seed=0, effort=HARD_EFFORT))


def add_losses(report: Report, section: Section, states: Sequence[State]) -> None:
    ways = {
        "hints": follow_hint,
        "hints with no estimate": follow_plain_hint,
        "`hard`": play_as_hard,
    }
    lost = {}
    for way, take_turn in ways.items():
        start = time.process_time()
        turns = [(take_turn(state), state.to_move) for state in states]
        cpu = f"{1000 * (time.process_time() - start) / len(states):.0f} ms"
        lost[way] = sum(loses_at_once(after, seat) for after, seat in turns)
        section.row(way, len(states), lost[way], f"{lost[way] / len(states):.1%}", cpu)
    report.require(lost["hints"] <= lost["`hard`"], "hints lose at once more often than hard does")


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.coach", __doc__)
    report.parser.add_argument("--games", type=int, default=20, help="to review, of each game")
    report.parser.add_argument("--threats", type=int, default=600, help="turns of Codinca")
    options = report.parse(arguments)
    with report.section("coach", METHOD, ["numba"]) as section:
        section.table("Game", "Player", "Games", "Turns", "Faulted", "Fall short", "CPU a review")
        for game in PLAYERS:
            warm_up(game)
            add_faults(report, section, game, options.games)
        section.table("Codinca, played by", "Threats", "Lost at once", "Share", "CPU a turn")
        add_losses(report, section, list(islice(threats(), options.threats)))
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
