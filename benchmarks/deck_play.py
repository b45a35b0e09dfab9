"""What happens when greedy bots play with a deck, seen through the public interface alone."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cobblekey
from cobblekey import Move, State

TABLES = (*(("cobble", players) for players in range(2, 7)), ("league", 4), ("league", 6))
MAX_IDLE = 0.15
MAX_REDEALS = 0.05

_PLAYS = ("lay", "replace", "solve")
_IDLE = ("pass", "exchange")


@dataclass
class Tally:
    """Games at one table. A turn is "with pile" if it begins with cards in the Number pile."""

    turns: list[int] = field(default_factory=list)
    winning_scores: list[int] = field(default_factory=list)
    games_solved: Counter[str] = field(default_factory=Counter)
    turns_with_pile: int = 0
    idle_turns_with_pile: int = 0
    plays: int = 0
    lengthenings: int = 0

    @property
    def idle_share(self) -> float:
        return self.idle_turns_with_pile / self.turns_with_pile


def self_play(game: str, players: int, seeds: range, deck: Path | None = None) -> Tally:
    tally = Tally()
    for seed in seeds:
        turns = 0
        for before, move, state in _greedy_moves(game, players, seed, deck):
            if move.verb in _PLAYS + _IDLE:
                turns += 1
                if before.view(None).to_json()["piles"]["number"]:
                    tally.turns_with_pile += 1
                    tally.idle_turns_with_pile += move.verb in _IDLE
            if state.is_over:
                tally.turns.append(turns)
                tally.winning_scores.append(max(state.scores))
                _count_plays(tally, state)
    return tally


def redeal_share(players: int, seeds: range, deck: Path | None = None) -> float:
    """The share of Cobble deals, redeals among them, from which nobody can start."""
    redeals = 0
    for seed in seeds:
        moves = _greedy_moves("cobble", players, seed, deck)
        started = next(state for _, move, state in moves if move.verb == "lay")
        redeals += sum(entry["verb"] == "redeal" for entry in started.view(None).to_json()["log"])
    return redeals / (len(seeds) + redeals)


def _greedy_moves(
    game: str, players: int, seed: int, deck: Path | None
) -> Iterator[tuple[State, Move, State]]:
    state = cobblekey.new_game(game, players=players, seed=seed, deck=deck)
    greedy = cobblekey.bot("greedy", seed=seed)
    while not state.is_over:
        move = greedy.choose(state.view(state.to_move))
        before, state = state, state.play(move)
        yield before, move, state


def _count_plays(tally: Tally, state: State) -> None:
    plays = [entry for entry in state.view(None).to_json()["log"] if entry["verb"] in _PLAYS]
    tally.games_solved.update({run["action"] for play in plays for run in play["runs"]})
    tally.plays += len(plays)
    if state.game != "cobble":
        return
    # A Cobble run is known by its Action Card and its first cell.
    lengths: dict[tuple[str, str], int] = {}
    for play in plays:
        now = {(run["action"], run["cells"][0]): len(run["cards"]) for run in play["runs"]}
        tally.lengthenings += any(size > lengths.get(run, size) for run, size in now.items())
        lengths |= now
