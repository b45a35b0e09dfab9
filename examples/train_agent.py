"""Train a small agent for Cobble the Code with REINFORCE, using NumPy alone.

    pip install ".[pettingzoo]"    # in the project's folder
    python examples/train_agent.py

The policy is linear: a bias for each step, and one weight on the observation's ``points``, the
most that a move through that step scores. All start at zero, so it begins by stepping at random.
The weights go to agent.npy, and ``train_agent:agent`` then names it for the arena.
"""

import argparse
import math
import random
import time

import numpy as np

import cobblekey
from cobblekey.adapters import Encoding, PolicyBot, gymnasium

GAME = "cobble"
WEIGHTS = "agent.npy"
LEARNING_RATE = 0.01
DISCOUNT = 0.8
ENCODING = Encoding(cobblekey.new_game(GAME, seed=0).view(None))
IS_DRAW = np.array([name.startswith("draw") for name in ENCODING.steps])


class NeverPasses:
    """Picks at random, but never passes or exchanges when it could play a card."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def choose(self, view):
        moves = list(view.legal_moves())
        plays = [move for move in moves if move.verb not in ("pass", "exchange")]
        return self.random.choice(plays or [m for m in moves if m.verb != "pass"] or moves)


def preferences(weights, seen):
    """The legal steps, the index of each one's weight, their points, and their logits."""
    steps = seen["action_mask"].nonzero()[0]
    parts = ENCODING.split(seen["observation"])
    points = parts["points"][steps]
    # A draw's weight goes by the Number Cards that the hand will then hold, not by those added.
    places = steps + IS_DRAW[steps] * int(parts["held"][0, 0])
    return steps, places, points, weights[places] + weights[-1] * points


def train(games, seconds, seed):
    seat = gymnasium.env(GAME, opponent=NeverPasses, reward="score")
    rng = np.random.default_rng(seed)
    weights = np.zeros(len(ENCODING.steps) + 1)
    start = time.process_time()
    played = 0
    while played < games and time.process_time() - start < seconds:
        seen, _ = seat.reset(seed=played)
        gradients, rewards = [], []
        over = False
        while not over:
            steps, places, points, logits = preferences(weights, seen)
            odds = np.exp(logits - logits.max())
            odds /= odds.sum()
            pick = rng.choice(len(steps), p=odds)
            # The gradient of this pick's log-probability.
            gradient = np.zeros_like(weights)
            gradient[places] = np.eye(len(steps))[pick] - odds
            gradient[-1] = points[pick] - odds @ points
            seen, reward, terminated, truncated, _ = seat.step(steps[pick])
            over = terminated or truncated
            gradients.append(gradient)
            rewards.append(reward)
        returns = np.array(rewards)
        for at in reversed(range(len(returns) - 1)):
            returns[at] += DISCOUNT * returns[at + 1]
        advantages = (returns - returns.mean()) / (returns.std() + 1e-9)
        weights += LEARNING_RATE * advantages @ np.array(gradients)
        played += 1
    print(f"Trained on {played} games in {time.process_time() - start:.0f} s of CPU.")
    return weights


def agent(seed=None, weights=None):
    """The trained policy as a bot. It takes the step with the highest logit."""
    weights = np.load(WEIGHTS) if weights is None else weights
    rng = np.random.default_rng(seed)

    def policy(seen):
        steps, _, _, logits = preferences(weights, seen)
        return rng.choice(steps[logits == logits.max()])

    return PolicyBot(policy)


def report(name, weights, opponent, games):
    """Play deals that training never saw, each from both seats."""
    won = 0.0
    for number in range(games):
        seed, seat = 1_000_000 + number // 2, number % 2
        state = cobblekey.new_game(GAME, seed=seed)
        bots = {seat: agent(seed, weights), 1 - seat: opponent(seed)}
        while not state.is_over:
            state = state.play(bots[state.to_move].choose(state.view(state.to_move)))
        won += (seat in state.winners) / len(state.winners)
    # Wilson's 95% interval.
    z = 1.96
    share = won / games
    middle, reach = won + z * z / 2, z * math.sqrt(won * (1 - share) + z * z / 4)
    low, high = abs(middle - reach) / (games + z * z), (middle + reach) / (games + z * z)
    print(f"{name}: wins {share:.0%} of {games} games ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a small agent for Cobble the Code.")
    parser.add_argument("--train", type=int, default=150, help="the most games to learn from")
    parser.add_argument("--seconds", type=float, default=60, help="the most CPU time for that")
    parser.add_argument("--games", type=int, default=100, help="to play against each opponent")
    parser.add_argument("--seed", type=int, default=0, help="for the steps tried in training")
    given = parser.parse_args()
    learned = train(given.train, given.seconds, given.seed)
    np.save(WEIGHTS, learned)
    report("Untrained, against random", np.zeros_like(learned), NeverPasses, given.games)
    report("Trained, against random", learned, NeverPasses, given.games)
    report("Trained, against greedy", learned, lambda s: cobblekey.bot("greedy", s), given.games)
