"""Ways to choose a move in CODR League."""

from cobblekey.bots.league.greedy import greedy

STRATEGIES = {"greedy": greedy}
