"""OpenSpiel's own Python ISMCTS, with random rollouts, as a bot that chooses from a view."""

import random
import time
from collections.abc import Callable

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from cobblekey.adapters.encoding import check_to_move
from cobblekey.adapters.openspiel.game import GameState, game_from
from cobblekey.bots import bot
from cobblekey.bots.thinking import Allowance
from cobblekey.core.move import Move
from cobblekey.core.state import View

EXPLORATION = 2.0
"""The constant that OpenSpiel's examples use."""


def ismcts(
    seed: int | None = None, seconds: float | None = None, effort: int | None = None
) -> "Searcher":
    """A bot that thinks for ``seconds`` a move (one by default), or for ``effort`` simulations."""
    return Searcher(seed, bot("random", seed, seconds, effort).allowance)


class Searcher:
    def __init__(self, seed: int | None, allowance: Allowance) -> None:
        self._random = random.Random(seed)
        self._allowance = allowance
        self.simulations = 0

    def choose(self, view: View) -> Move:
        check_to_move(view)
        seconds, effort = self._allowance
        spent: Callable[[], float] = (lambda: self.simulations) if effort else time.monotonic
        end = spent() + (effort or seconds or 0)
        game = game_from(view.sample(self._random))
        numbers = np.random.RandomState(self._random.getrandbits(32))
        search = ISMCTSBot(
            game, RandomRolloutEvaluator(1, numbers), EXPLORATION, 0, random_state=numbers
        )
        node = game.root
        while len(node.draft.moves) > 1:
            branches = node.draft.branches
            step = next(iter(branches))
            if len(branches) > 1:
                # One tree serves all the steps of a move. Each leaves half the time for the rest.
                is_last = len(branches) == len(node.draft.moves)
                until = end if is_last else (spent() + end) / 2
                while spent() < until:
                    world = node.resampled(view.to_move, self._random)
                    search.run_simulation(GameState(game, world))
                    self.simulations += 1
                step = self._best(search, GameState(game, node))
            if len(branches[step]) == 1:
                return branches[step][0][1]
            node = node.then(step)
        return node.draft.moves[0][1]

    def _best(self, search: ISMCTSBot, state: GameState) -> int:
        """The step visited most. Few simulations leave many ties, which go to the best return."""
        found = search.lookup_node(state)
        tried = found.child_info if found else {}
        ranks = {step: (child.visits, child.return_sum) for step, child in tried.items()}
        best = max(ranks.values(), default=None)
        step: int = self._random.choice(
            [step for step in state.legal_actions() if ranks.get(step) == best]
        )
        return step
