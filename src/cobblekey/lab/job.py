"""What is to be played. A game's deal, seating and seeds follow from the job and its number."""

import hashlib
import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import PurePath
from typing import Any, Literal

from cobblekey.bots import LEVELS, bot
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.start import deal
from cobblekey.core.state import State
from cobblekey.games import GAMES

DEFAULT_EFFORT = 200
DEFAULT_TIMEOUT = 20.0
MAX_TIMEOUT = 86_400

Keep = Literal["result", "record", "facts"]


@dataclass(frozen=True)
class Job:
    """Plain data, so that it can travel to another machine: a deck is in ``options`` itself.

    ``bots`` maps each entrant's label to its level or ``module:name``.
    """

    game: str
    players: int
    options: dict[str, Any]
    bots: dict[str, str]
    seed: int
    seconds: float | None
    effort: int | None
    timeout: float
    keep: Keep = "result"

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        return self.start(0).view(None).rules.teams()

    @cached_property
    def _rotations(self) -> list[tuple[int, ...]]:
        """An entrant for each side, in each game of a deal. All get each side equally often."""
        entrants, sides = len(self.bots), len(self.sides)
        every = (
            tuple(((side + turn) % sides + first) % entrants for side in range(sides))
            for first in range(entrants)
            for turn in range(sides)
        )
        return list(dict.fromkeys(every))

    @property
    def games_a_deal(self) -> int:
        return len(self._rotations)

    def start(self, deal_number: int) -> State:
        return deal(GAMES[self.game], self.players, self._seed("deal", deal_number), self.options)

    def seating(self, number: int) -> list[str]:
        """The label of the entrant at each seat."""
        deal_number, turn = divmod(number, self.games_a_deal)
        # Rotating alone would give an entrant the same neighbours in every game.
        order = random.Random(self._seed("order", deal_number)).sample(
            list(self.bots), len(self.bots)
        )
        seated = zip(self.sides, self._rotations[turn], strict=True)
        labels = {seat: order[entrant] for side, entrant in seated for seat in side}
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
        release, start = version("cobblekey"), self.start(0).record()
        return _digest([release, start, list(self.bots.values()), self.allowance])

    @property
    def allowance(self) -> dict[str, Any]:
        """``seconds`` or ``effort``, if the user gave one."""
        given = {"seconds": self.seconds, "effort": self.effort}
        return {name: amount for name, amount in given.items() if amount is not None}

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def plan(
    game: str,
    bots: Sequence[str],
    *,
    players: int | None = None,
    options: Mapping[str, Any] | None = None,
    seed: int = 0,
    seconds: float | None = None,
    effort: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
) -> Job:
    """A job, with all checked that can be without running a user's code. Raises ``BadSetup``."""
    given = dict(options or {})
    first = deal(GAMES[validate.choice(game, "game", GAMES)], players, 0, given)
    if seconds is not None and effort is not None:
        raise BadSetup("lab_time_and_effort")
    bot("random", seconds=seconds, effort=effort)
    if not 0 < timeout <= MAX_TIMEOUT:
        raise BadSetup("lab_timeout", found=excerpt(timeout), limit=MAX_TIMEOUT)
    return Job(game, first.players, given, _labelled(bots), seed, seconds, effort, timeout)


def _labelled(bots: Sequence[str]) -> dict[str, str]:
    labelled = {}
    for place, name in enumerate(bots):
        module, _, attribute = name.partition(":")
        if module.endswith(".py"):
            example = f"{PurePath(module).stem}:{attribute or 'Bot'}"
            raise BadSetup("lab_bot_is_a_file", bot=excerpt(name), example=excerpt(example))
        parts = [*module.split("."), *attribute.split(".")]
        if name not in LEVELS and not all(part.isidentifier() for part in parts):
            raise BadSetup("lab_no_such_bot", bot=excerpt(name), levels=list(LEVELS))
        earlier = bots[:place].count(name)
        labelled[f"{name}#{earlier + 1}" if earlier else name] = name
    return labelled
