"""The strategies for CODR League, by level."""

from cobblekey.bots.cards.challenges import levels
from cobblekey.bots.league.beginner import beginner
from cobblekey.bots.league.easy import easy
from cobblekey.bots.league.greedy import greedy
from cobblekey.bots.league.planner import hard, medium

STRATEGIES = {"greedy": greedy} | levels(beginner, easy, medium, hard)
