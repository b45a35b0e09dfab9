"""The figures of docs/adapters.md: ``python -m benchmarks.adapters speed`` or ``ismcts``."""

import argparse
import random
import time
from statistics import mean, median
from typing import Any
from unittest.mock import patch

import cobblekey
from benchmarks import tables
from benchmarks.strength import PLAYERS, interval
from cobblekey.adapters.openspiel import ismcts
from cobblekey.adapters.pettingzoo import env
from cobblekey.bots.warm_up import warm_up

ROUNDS = 3


def steps_a_second(table: Any, seconds: float) -> float:
    """Whole games at random, with every reset, observation and mask."""
    rng, steps, start = random.Random(0), 0, time.process_time()
    while time.process_time() - start < seconds:
        table.reset(seed=rng.getrandbits(32))
        for _ in table.agent_iter():
            seen, _, terminated, truncated, _ = table.last()
            over = terminated or truncated
            table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += not over
    return steps / (time.process_time() - start)


def speed(games: list[str]) -> None:
    from pettingzoo.classic.connect_four import connect_four

    peers = {"Connect four": connect_four.env(), "Connect four, unwrapped": connect_four.raw_env()}
    tables.heading("Environment", "Actions", "Observation", "Steps a CPU second")
    for name, table in ({game.title(): env(game) for game in games} | peers).items():
        rate = median(steps_a_second(table, 1) for _ in range(ROUNDS))
        agent = table.possible_agents[0]
        size = table.observation_space(agent)["observation"].low.size
        tables.row(name, int(table.action_space(agent).n), f"{size:,}", f"{rate:,.0f}")


def match(game: str, deals: int, seconds: float) -> None:
    warm_up(game)
    cpu: dict[bool, list[float]] = {True: [], False: []}
    shares, simulations = [], 0
    for seed in range(deals):
        pair = []
        for side in (0, 1):
            state = cobblekey.new_game(game, seed=seed)
            hard, search = cobblekey.bot("hard", seed, seconds), ismcts(seed, seconds)
            while not state.is_over:
                is_hard, start = state.to_move % 2 == side, time.process_time()
                move = (hard if is_hard else search).choose(state.view(state.to_move))
                spent = time.process_time() - start
                # A forced move needs no search, and would hide what a real choice gets.
                if len(state.legal_moves()) > 1:
                    cpu[is_hard].append(spent)
                state = state.play(move)
            pair.append(mean(seat % 2 == side for seat in state.winners))
            simulations += search.simulations
        shares.append(mean(pair))
    low, high = interval(shares, 2)
    wins = f"{mean(shares):.0%}", f"{abs(low):.0%} to {high:.0%}"
    costs = (f"{mean(cpu[is_hard]) * 1000:.0f} ms" for is_hard in (True, False))
    tables.row(game.title(), 2 * deals, *wins, *costs, f"{simulations / len(cpu[False]):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("speed", "ismcts"))
    parser.add_argument("--game", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--deals", type=int, default=10, help="each is played from both sides")
    parser.add_argument("--seconds", type=float, default=0.2, help="of CPU, for each move")
    given = parser.parse_args()
    if given.table == "speed":
        speed(given.game)
        return
    costs = "CPU a move, `hard`", "CPU a move, ISMCTS", "Simulations a move"
    tables.heading("Game", "Games", "`hard` wins", "95% interval", *costs)
    # Both bots watch this clock. Counting CPU keeps the match fair on a busy machine.
    with patch("time.monotonic", time.process_time):
        for game in given.game:
            match(game, given.deals, given.seconds)


if __name__ == "__main__":
    main()
