"""OpenSpiel's own Python ISMCTS, with random rollouts, as a bot that chooses from a view."""

import random
import time

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from cobblekey.adapters import rewards
from cobblekey.adapters.openspiel.game import GameState, game_from
from cobblekey.adapters.openspiel.node import Node
from cobblekey.bots import bot
from cobblekey.bots.strategy import SearchLimit, check_to_move
from cobblekey.core.move import Move
from cobblekey.core.state import State, View

EXPLORATION = 2.0
"""The constant that OpenSpiel's examples use."""


def ismcts(
    seed: int | None = None, seconds: float | None = None, effort: int | None = None
) -> "IsmctsBot":
    """A bot that thinks for ``seconds`` a move (one by default), or for ``effort`` simulations."""
    return IsmctsBot(seed, bot("random", seed, seconds, effort).limit)


class Rollouts(RandomRolloutEvaluator):  # type: ignore[misc]
    """Plays whole moves at random. Spelling each one as steps would cost more than playing it."""

    def __init__(self, rng: random.Random) -> None:
        super().__init__()
        self._random = rng

    def evaluate(self, state: GameState) -> list[float]:
        node = state.node
        assert isinstance(node.current, State)
        _, move = self._random.choice(node.draft.moves)
        current = node.current.play(move)
        for _ in range(node.moves_left - 1):
            if current.is_over:
                break
            current = current.play(self._random.choice(current.legal_moves()))
        return rewards.win(node.encoder.rules, current if current.is_over else current.stop())


class IsmctsBot:
    def __init__(self, seed: int | None, limit: SearchLimit) -> None:
        self._random = random.Random(seed)
        self._limit = limit
        self.simulations = 0

    def choose(self, view: View) -> Move:
        check_to_move(view)
        end = self._spent() + (self._limit.effort or self._limit.seconds or 0)
        game = game_from(view.sample(self._random))
        numbers = np.random.RandomState(self._random.getrandbits(32))
        search = ISMCTSBot(game, Rollouts(self._random), EXPLORATION, 0, random_state=numbers)

        def best_by(until: float, node: Node) -> int:
            while self._spent() < until:
                search.run_simulation(GameState(game, node.resampled(view.to_move, self._random)))
                self.simulations += 1
            return self._best(search, GameState(game, node))

        node = game.root
        while len(node.draft.moves) > 1:
            branches = node.draft.branches
            step = next(iter(branches))
            if len(branches) > 1:
                # One tree serves all the steps of a move. Each leaves half the time for the rest,
                # unless it settles the move.
                step = best_by((self._spent() + end) / 2, node)
                if len(branches[step]) == 1:
                    step = best_by(end, node)
            if len(branches[step]) == 1:
                return branches[step][0][1]
            node = node.then(step)
        return node.draft.moves[0][1]

    def _spent(self) -> float:
        """The clock that the limit is measured on: simulations, or seconds."""
        return self.simulations if self._limit.effort else time.monotonic()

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
