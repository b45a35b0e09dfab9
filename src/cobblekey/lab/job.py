"""What is to be played. A game's deal, seating and seeds follow from the job and its number."""

import hashlib
import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from typing import Literal

from typing_extensions import TypedDict

from cobblekey.bots import bot
from cobblekey.bots.registry import strategy_for
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.start import deal
from cobblekey.core.state import State
from cobblekey.games import GAMES
from cobblekey.lab.entrants import Entrant, LimitKeywords, read_entrant

DEFAULT_EFFORT = 200
DEFAULT_TIMEOUT = 20.0
MAX_TIMEOUT = 86_400

Keep = Literal["result", "record", "facts"]
"""What a result holds beside the outcome: nothing, the game's record, or its balance figures."""


class JobJson(TypedDict):
    """A ``Job`` as it is sent to a worker process."""

    game: str
    players: int
    options: dict[str, object]
    bots: dict[str, str]
    seed: int
    seconds: float | None
    effort: int | None
    timeout: float
    keep: Keep


@dataclass(frozen=True)
class Job:
    """Plain data, so that it can travel to another machine: a deck is in ``options`` itself.

    ``bots`` maps each bot's label to its level or ``module:name``, with any budget.
    """

    game: str
    players: int
    options: dict[str, object]
    bots: dict[str, str]
    seed: int
    seconds: float | None
    effort: int | None
    timeout: float
    keep: Keep = "result"

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {label: read_entrant(written) for label, written in self.bots.items()}

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.start(0).view(None).rules.teams()

    @cached_property
    def _rotations(self) -> list[tuple[int, ...]]:
        """A bot's index for each side, in each game of a deal. All get each side equally often."""
        bot_count, sides = len(self.bots), len(self.sides)
        every = (
            tuple(((side + turn) % sides + first) % bot_count for side in range(sides))
            for first in range(bot_count)
            for turn in range(sides)
        )
        return list(dict.fromkeys(every))

    @property
    def games_a_deal(self) -> int:
        return len(self._rotations)

    def start(self, deal_number: int) -> State:
        return deal(GAMES[self.game], self.players, self._seed("deal", deal_number), self.options)

    def seating(self, number: int) -> list[str]:
        """The label of the bot at each seat."""
        deal_number, turn = divmod(number, self.games_a_deal)
        # Rotating alone would give a bot the same neighbours in every game.
        order = random.Random(self._seed("order", deal_number)).sample(
            list(self.bots), len(self.bots)
        )
        seated = zip(self.sides, self._rotations[turn], strict=True)
        labels = {seat: order[index] for side, index in seated for seat in side}
        return [labels[seat] for seat in range(self.players)]

    def bot_seed(self, number: int, seat: int | None) -> int:
        # 31 bits suit every library that takes a seed.
        return self._seed("bot", number // self.games_a_deal, seat) % 2**31

    def _seed(self, *purpose: object) -> int:
        return int(_digest([self.seed, *purpose]), 16)

    @cached_property
    def fingerprint(self) -> str:
        """The same for two jobs whose games can be counted together."""
        # A seed repeats a game only within one release.
        release = version("cobblekey")
        start = self.start(0).record()
        return _digest([release, start, list(self.bots.values()), self.limit])

    @property
    def limit(self) -> LimitKeywords:
        """``seconds`` or ``effort``, if the user gave one."""
        limit: LimitKeywords = {}
        if self.seconds is not None:
            limit["seconds"] = self.seconds
        if self.effort is not None:
            limit["effort"] = self.effort
        return limit

    def to_json(self) -> JobJson:
        return {
            "game": self.game,
            "players": self.players,
            "options": self.options,
            "bots": self.bots,
            "seed": self.seed,
            "seconds": self.seconds,
            "effort": self.effort,
            "timeout": self.timeout,
            "keep": self.keep,
        }


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def plan(
    game: str,
    bots: Sequence[str],
    *,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int = 0,
    seconds: float | None = None,
    effort: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Job:
    """A job, checked as far as it can be without running a user's code. Raises ``BadSetup``."""
    given = dict(options or {})
    first = deal(GAMES[validate.choice(game, "game", GAMES)], players, 0, given)
    if seconds is not None and effort is not None:
        raise BadSetup("lab_time_and_effort")
    # Made only to check the limit.
    bot("random", seconds=seconds, effort=effort)
    if not 0 < timeout <= MAX_TIMEOUT:
        raise BadSetup("lab_timeout", found=excerpt(timeout), limit=MAX_TIMEOUT)
    for entrant in map(read_entrant, bots):
        if entrant.is_built_in:
            strategy_for(game, entrant.name)  # raises if this game lacks the level
    return Job(game, first.players, given, _labelled(bots), seed, seconds, effort, timeout)


def _labelled(bots: Sequence[str]) -> dict[str, str]:
    """Each bot by a label: its name, with a number if the name is repeated."""
    labelled = {}
    for place, name in enumerate(bots):
        earlier = bots[:place].count(name)
        labelled[f"{name}#{earlier + 1}" if earlier else name] = name
    return labelled
