"""Ways to choose a move in Cobble the Code."""

from cobblekey.bots.cobble.greedy import greedy

STRATEGIES = {"greedy": greedy}
