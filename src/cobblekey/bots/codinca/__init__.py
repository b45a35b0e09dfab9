"""The ways of choosing a Codinca move."""

from cobblekey.bots.codinca.greedy import greedy
from cobblekey.bots.thinking import Strategy

STRATEGIES: dict[str, Strategy] = {"greedy": greedy}
