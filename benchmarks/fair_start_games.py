"""The games behind ``benchmarks.fair_start``: their final scores, kept on disk between runs."""

import json
from collections.abc import Mapping
from typing import NamedTuple

import cobblekey
from benchmarks import saved_deals
from cobblekey.cards.fair_start import QUICK_GAME

Scores = list[int]
"""A game's final score for each side, in turn order."""


class Setup(NamedTuple):
    game: str
    players: int
    quick: bool = False

    @property
    def bot(self) -> str:
        return "greedy" if self.game == "cobble" else "medium"

    @property
    def options(self) -> Mapping[str, object]:
        """The card games' bots never read the score, so one game serves for any starting points."""
        if self.game == "codinca":
            return {"fair_start": True}
        return QUICK_GAME if self.quick else {}

    @property
    def title(self) -> str:
        return f"{self.game.title()}{', Quick' if self.quick else ''}, {self.players}"

    @property
    def file_stem(self) -> str:
        return f"fair-{self.game}-{self.players}-{'quick' if self.quick else 'full'}"


def play(setup: Setup, seed: int, options: Mapping[str, object]) -> Scores:
    state = cobblekey.new_game(setup.game, setup.players, seed=seed, **options)
    first, sides = state.to_move, len(state.view(None).rules.teams())
    bot = cobblekey.bot(setup.bot, seed=seed)
    while not state.is_over:
        state = state.play(bot.choose(state.view(state.to_move)))
    return [state.scores[(first + place) % setup.players] for place in range(sides)]


def games(setup: Setup, seeds: range, *, play_missing: bool) -> list[Scores]:
    """The games of these seeds, or without ``play_missing`` those of them that are on disk."""
    path = saved_deals.FOLDER / f"{setup.file_stem}-{saved_deals.fingerprint(setup.game)}.jsonl"
    path.parent.mkdir(exist_ok=True)
    with path.open("a+", encoding="utf-8") as file:
        file.seek(0)
        # A run that was killed may have left half a line.
        done = dict(json.loads(line) for line in file.read().splitlines() if line.endswith("]]"))
        for seed in seeds:
            if play_missing and seed not in done:
                done[seed] = play(setup, seed, setup.options)
                print("\n" + json.dumps([seed, done[seed]]), end="", file=file, flush=True)
    return [done[seed] for seed in seeds if seed in done]
