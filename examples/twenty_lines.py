"""A bot for any game: cobblekey arena codinca --bots examples.twenty_lines:Bot,random"""

import random


class Bot:
    def __init__(self, seed):
        self.rng = random.Random(seed)

    def choose(self, view):
        # A view hides the other hands, so try each move on one guess at them.
        guess = view.sample(self.rng)

        def worth(move):
            score = guess.play(move).scores[view.seat]
            # Passing too often ends a card game. The last item breaks ties.
            return score, str(move) != "pass", self.rng.random()

        return max(guess.legal_moves(), key=worth)
