"""The libraries that the engine is measured beside. They come with the ``bench`` extra."""

import random
import time
from collections.abc import Callable

Playout = Callable[[random.Random], int]
"""Plays at random to the end, and says how many moves it made."""

ROUNDS = 5
ROLLOUTS = 200


def rates(seconds: float, *playouts: Playout) -> list[float]:
    """Moves per CPU second. The playouts take turns, so a busy machine slows them all alike."""
    rngs = [random.Random(1) for _ in playouts]
    moves, spent = [0] * len(playouts), [0.0] * len(playouts)
    for playout in playouts:
        playout(random.Random(0))
    for done in range(1, ROUNDS + 1):
        for index, playout in enumerate(playouts):
            while spent[index] < seconds * done / ROUNDS:
                start = time.process_time()
                moves[index] += playout(rngs[index])
                spent[index] += time.process_time() - start
    return [count / taken for count, taken in zip(moves, spent, strict=True)]


def chess_playout(rng: random.Random) -> int:
    import chess

    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return len(board.move_stack)


def hearts_playouts() -> Playout:
    """OpenSpiel's C++ hearts, driven from Python. Each card dealt is a move too."""
    import pyspiel

    game = pyspiel.load_game("hearts")

    def playout(rng: random.Random) -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            moves += 1
            state.apply_action(rng.choice(state.legal_actions()))
        return moves

    return playout


def breakthrough_rollouts() -> Playout:
    """Rollouts that stay in C++. They report no length, so its mean is sampled first."""
    import pyspiel

    game = pyspiel.load_game("breakthrough")
    rng = random.Random(0)
    games = 1000
    moves = 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        moves += len(state.history())
    # Python reaches the C++ evaluator only through a search. One simulation evaluates the root.
    evaluator = pyspiel.RandomRolloutEvaluator(ROLLOUTS, 1)
    start = game.new_initial_state()
    search = pyspiel.MCTSBot(game, evaluator, 2, 1, 1000, False, 1, False)

    def rollouts(rng: random.Random) -> int:
        return round(search.mcts_search(start).explore_count * ROLLOUTS * moves / games)

    return rollouts
