"""The strategies for Cobble the Code, by level."""

from cobblekey.bots.cards.challenges import levels
from cobblekey.bots.cobble.beginner import beginner
from cobblekey.bots.cobble.easy import easy
from cobblekey.bots.cobble.greedy import greedy
from cobblekey.bots.cobble.planner import hard, medium

STRATEGIES = {"greedy": greedy} | levels(beginner, easy, medium, hard)
