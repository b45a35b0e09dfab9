"""Codinca puzzles: match a key in one turn, in one with a Spirit Card, or in two."""

import random
from collections.abc import Iterator

from cobblekey.bots.codinca.distance import distance
from cobblekey.core.move import Move
from cobblekey.games.codinca.board import CELLS, letter_at, read_board
from cobblekey.games.codinca.keys import arrangement, group_of
from cobblekey.games.codinca.material import standard
from cobblekey.games.codinca.position import Position
from cobblekey.games.codinca.rules import Codinca
from cobblekey.learning.puzzles.model import THEN, Draft

ACTIONS_IN_A_TURN = 2
# How many switches and flips away the key is. At level 2 that is more than the turn has.
DISTANCES = {1: 2, 2: 3, 3: 4}
_BASIC = ("switch", "flip")


def draft(level: int, rng: random.Random) -> Draft:
    while (found := _attempt(level, rng)) is None:
        pass
    return found


def _attempt(level: int, rng: random.Random) -> Draft | None:
    material = standard()
    wanted = rng.choice(material.keys)
    # With a key of each group, the other seat cannot win while it waits.
    theirs = {group_of(other): other for other in material.keys if other != wanted}
    position = {
        "game": "codinca",
        "to_move": 0,
        "board": _board(wanted, DISTANCES[level], rng),
        "elements": ["earth", "fire"],
        "keys": [[wanted], list(theirs.values())],
        "spirits": [[rng.choice(material.cards)] if level == 2 else [], []],
    }
    turns = 2 if level == 3 else 1
    rules = Codinca.for_position(position, {})
    ways = list(_ways(rules, rules.load(position), wanted, ACTIONS_IN_A_TURN * turns))
    if not ways or min(map(len, ways)) < 2:
        return None
    answers = sorted((len(way), THEN.join(map(str, way))) for way in ways)
    return Draft(position, tuple(answer for _, answer in answers), turns=turns)


def _waiting_move(rules: Codinca, position: Position) -> Move:
    """Between two turns the other seat only flips its own tiles, which changes no answer."""
    return next(
        move
        for move in sorted(rules.legal_moves(position), key=str)
        if move.verb == "flip" and letter_at(position.board, CELLS.index(move.parts[0])) in "fF"
    )


def _board(wanted: str, away: int, rng: random.Random) -> list[str]:
    while True:
        tiles = [rng.choice((tile, tile.upper())) for tile in rng.sample("eafw" * 4, 16)]
        rows = ["".join(tiles[start : start + 4]) for start in range(0, 16, 4)]
        if distance(arrangement(read_board(rows, "board"), 0), wanted) == away:
            return rows


def _ways(rules: Codinca, position: Position, wanted: str, left: int) -> Iterator[tuple[Move, ...]]:
    """Every way to the key with ``left`` switches and flips, cut off only where it is too far."""
    if not position.cards.spirits[0] and distance(arrangement(position.board, 0), wanted) > left:
        return
    while position.to_move != 0:
        position, _, _ = rules.apply(position, _waiting_move(rules, position))
    for move in rules.legal_moves(position):
        cost = move.verb in _BASIC
        if move.verb == "end" or cost > left:
            continue
        after, _, _ = rules.apply(position, move)
        if not after.cards.keys[0]:
            yield (move,)
        elif left > cost or after.to_move == 0:
            yield from ((move, *way) for way in _ways(rules, after, wanted, left - cost))
