"""The adapters' figures: ``python -m benchmarks.adapters speed``, ``ismcts`` or ``agent``."""

import random
import re
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from pettingzoo import AECEnv

import cobblekey
from benchmarks.figures import Report, Section
from benchmarks.strength import PLAYERS, interval
from cobblekey.adapters.openspiel import ismcts
from cobblekey.adapters.pettingzoo import env
from cobblekey.bots.warm_up import warm_up

ROUNDS = 3
TRAIN_AGENT = Path(__file__).parent.parent / "examples" / "train_agent.py"
SPEED_METHOD = """
Whole games at random through PettingZoo, with every reset, observation and mask. The median of
three runs of one CPU second.
"""
ISMCTS_METHOD = """
Each bot is allowed the same CPU time a move, and each deal is played from both sides. The means
leave out forced moves. `hard` stops early, and ISMCTS overruns to finish a rollout.
"""
AGENT_METHOD = """
`examples/train_agent.py` learns a linear policy for Cobble, and then plays deals that it has not
seen. The policy reads only the mask, `points` and how many Number Cards it holds. The random
opponent never passes or exchanges when it could play a card. Brackets are 95% intervals.
"""


def steps_a_second(environment: AECEnv, seconds: float) -> float:
    """Whole games at random, with every reset, observation and mask."""
    rng = random.Random(0)
    steps = 0
    start = time.process_time()
    while time.process_time() - start < seconds:
        environment.reset(seed=rng.getrandbits(32))
        for _ in environment.agent_iter():
            seen, _, terminated, truncated, _ = environment.last()
            over = terminated or truncated
            environment.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += not over
    return steps / (time.process_time() - start)


def speed(section: Section, games: list[str]) -> None:
    from pettingzoo.classic.connect_four import connect_four

    peers = {"Connect four": connect_four.env(), "Connect four, unwrapped": connect_four.raw_env()}
    section.table("Environment", "Actions", "Observation", "Steps a CPU second")
    for name, environment in ({game.title(): env(game) for game in games} | peers).items():
        rate = median(steps_a_second(environment, 1) for _ in range(ROUNDS))
        agent = environment.possible_agents[0]
        size = environment.observation_space(agent)["observation"].low.size
        section.row(name, int(environment.action_space(agent).n), f"{size:,}", f"{rate:,.0f}")


def against_ismcts(section: Section, game: str, deals: int, seconds: float) -> None:
    warm_up(game)
    cpu: dict[bool, list[float]] = {True: [], False: []}
    shares = []
    simulations = 0
    for seed in range(deals):
        pair = []
        for side in (0, 1):
            state = cobblekey.new_game(game, seed=seed)
            hard, search = cobblekey.bot("hard", seed, seconds), ismcts(seed, seconds)
            while not state.is_over:
                is_hard = state.to_move % 2 == side
                start = time.process_time()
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
    section.row(game.title(), 2 * deals, *wins, *costs, f"{simulations / len(cpu[False]):.0f}")


def trained_agent(section: Section, seed: int, train: int, games: int) -> None:
    command = [
        sys.executable,
        TRAIN_AGENT,
        f"--seed={seed}",
        f"--train={train}",
        f"--games={games}",
    ]
    # The example saves its weights in the current folder.
    with TemporaryDirectory() as folder:
        printed = subprocess.check_output(command, cwd=folder, text=True)
    learned_from = re.findall(r"Trained on (\d+) games", printed)[0]
    results = re.findall(r"wins (\d+)% of \d+ games \((\d+)% to (\d+)%\)", printed)
    untrained, against_random, against_greedy = (
        f"{share}% ({low} to {high})" for share, low, high in results
    )
    if seed == 0:
        section.row("untrained", 0, games, untrained, "not run")
    section.row(f"`--seed {seed}`", learned_from, games, against_random, against_greedy)


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.adapters", __doc__)
    parser = report.parser
    parser.add_argument("table", choices=("speed", "ismcts", "agent"))
    parser.add_argument("--game", nargs="+", choices=PLAYERS, default=list(PLAYERS))
    parser.add_argument("--deals", type=int, default=10, help="ismcts: each from both sides")
    parser.add_argument("--seconds", type=float, default=0.2, help="ismcts: of CPU, for each move")
    parser.add_argument("--train", type=int, default=150, help="agent: games to learn from")
    parser.add_argument("--games", type=int, default=100, help="agent: against each opponent")
    options = report.parse(arguments)
    if options.table == "speed":
        with report.section("adapters-speed", SPEED_METHOD) as section:
            speed(section, options.game)
    elif options.table == "ismcts":
        with report.section("adapters-ismcts", ISMCTS_METHOD) as section:
            costs = "CPU a move, `hard`", "CPU a move, ISMCTS", "Simulations a move"
            section.table("Game", "Games", "`hard` wins", "95% interval", *costs)
            # Both bots watch this clock. Counting CPU keeps the match fair on a busy machine.
            with patch("time.monotonic", time.process_time):
                for game in options.game:
                    against_ismcts(section, game, options.deals, options.seconds)
    else:
        with report.section("adapters-agent", AGENT_METHOD) as section:
            wins = "Wins against random", "Wins against `greedy`"
            section.table("Agent", "Training games", "Test games", *wins)
            for seed in range(ROUNDS):
                trained_agent(section, seed, options.train, options.games)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
