"""The ``key`` puzzle: match a Codinca key in one turn, in one with a Spirit Card, or in two.

The player is seat 0 and has Earth. Seat 1 has Fire.
"""

import random
from collections.abc import Iterator

from typing_extensions import TypedDict

from cobblekey.bots.codinca.distance import distance
from cobblekey.core.errors import BadSetup
from cobblekey.core.messages import say
from cobblekey.core.move import Move
from cobblekey.games.codinca.board import CELLS, letter_at, read_board
from cobblekey.games.codinca.keys import arrangement, group_of
from cobblekey.games.codinca.material import standard
from cobblekey.games.codinca.position import Position
from cobblekey.games.codinca.rules import Codinca
from cobblekey.learning.puzzles.model import MOVE_SEPARATOR, Puzzle, PuzzleContent, PuzzleKind
from cobblekey.learning.puzzles.worksheet import (
    MAX_ANSWERS_SHOWN,
    Figure,
    KeyCard,
    SpiritCard,
    TileBoard,
    TileFaces,
    WorksheetQuestion,
    answer_count_line,
)

ACTIONS_PER_TURN = 2
DISTANCE_BY_LEVEL = {1: 2, 2: 3, 3: 4}
"""In switches and flips. Level 2 has one turn, which is too few without its Spirit Card."""
_BASIC_ACTIONS = ("switch", "flip")


class CodincaPosition(TypedDict):
    """A written position, as ``from_position`` takes it."""

    game: str
    to_move: int
    board: list[str]
    elements: list[str]
    keys: list[list[str]]
    spirits: list[list[str]]


class Key(PuzzleKind[CodincaPosition]):
    game = Codinca.game
    answer_mode = "turns"
    on_board = True
    icon = "tile-earth-gold"
    is_daily = True
    worksheet_games = ("codinca",)

    def generate(
        self, level: int, topic: str | None, rng: random.Random
    ) -> PuzzleContent[CodincaPosition]:
        if topic is not None:
            raise BadSetup("puzzle_no_topic")
        while True:
            if found := _attempt(level, rng):
                return found

    def text(self, puzzle: Puzzle[CodincaPosition]) -> Iterator[str]:
        position = puzzle.position
        yield "\n".join(f"{4 - n}  {' '.join(row)}" for n, row in enumerate(position["board"]))
        yield "   a b c d"
        yield say("cli.puzzle.key", {"key": position["keys"][0]})
        if spirits := position["spirits"][0]:
            yield say("cli.puzzle.spirit", {"card": spirits})

    def worksheet(self, puzzle: Puzzle[CodincaPosition], language: str) -> WorksheetQuestion:
        position = puzzle.position
        [key] = position["keys"][0]
        spirits = position["spirits"][0]
        traps = dict(zip(standard().cards, standard().traps, strict=True))
        spirit_label = say("sheet.back.spirit", language=language)
        how = (f"shape.{group_of(key)}", "key_spirit" if spirits else "key")
        turns = range(1, (puzzle.turns or 1) + 1)
        solutions = [
            " → ".join(_move_in_words(move, language) for move in answer.split(MOVE_SEPARATOR))
            for answer in puzzle.answers[:MAX_ANSWERS_SHOWN]
        ]
        return WorksheetQuestion(
            instructions=" ".join(say(f"sheet.how.{part}", language=language) for part in how),
            figures=[
                Figure(TileBoard(position["board"]), 9.2),
                Figure(TileFaces("earth"), 9.2, say("sheet.work.tiles", language=language)),
                Figure(KeyCard(key), 30, say("sheet.back.key", {"group": group_of(key)}, language)),
                *(Figure(SpiritCard(traps[card]), 30, spirit_label) for card in spirits),
            ],
            blanks=[say("sheet.work.turn", {"number": turn}, language) for turn in turns],
            answer=[answer_count_line(len(puzzle.answers), language), *solutions],
        )


def _attempt(level: int, rng: random.Random) -> PuzzleContent[CodincaPosition] | None:
    """One random try. None if it has no solution, or one of a single move."""
    material = standard()
    wanted = rng.choice(material.keys)
    # With a key of each group, the other seat cannot win while it waits.
    other_keys = {group_of(other): other for other in material.keys if other != wanted}
    position: CodincaPosition = {
        "game": Codinca.game,
        "to_move": 0,
        "board": _random_board(wanted, DISTANCE_BY_LEVEL[level], rng),
        "elements": ["earth", "fire"],
        "keys": [[wanted], list(other_keys.values())],
        "spirits": [[rng.choice(material.cards)] if level == 2 else [], []],
    }
    turns = 2 if level == 3 else 1
    rules = Codinca.for_position(position, {})
    solutions = list(_solutions(rules, rules.load(position), wanted, ACTIONS_PER_TURN * turns))
    if not solutions or min(map(len, solutions)) < 2:
        return None
    shortest_first = sorted((len(each), MOVE_SEPARATOR.join(map(str, each))) for each in solutions)
    return PuzzleContent(position, tuple(answer for _, answer in shortest_first), turns=turns)


def _random_board(key: str, away: int, rng: random.Random) -> list[str]:
    """A board on which seat 0 is ``away`` switches and flips from a key."""
    while True:
        tiles = [rng.choice((tile, tile.upper())) for tile in rng.sample("eafw" * 4, 16)]
        rows = ["".join(tiles[start : start + 4]) for start in range(0, 16, 4)]
        if distance(arrangement(read_board(rows, "board"), 0), key) == away:
            return rows


def _solutions(
    rules: Codinca, position: Position, key: str, actions_left: int
) -> Iterator[tuple[Move, ...]]:
    """Every list of moves that claims the key. Only branches that cannot reach it are pruned."""
    has_spirit = bool(position.cards.spirits[0])
    if not has_spirit and distance(arrangement(position.board, 0), key) > actions_left:
        return
    while position.to_move != 0:
        position, _, _ = rules.apply(position, _waiting_move(rules, position))
    for move in rules.legal_moves(position):
        left = actions_left - 1 if move.verb in _BASIC_ACTIONS else actions_left
        if move.verb == "end" or left < 0:
            continue
        after, _, _ = rules.apply(position, move)
        if not after.cards.keys[0]:
            yield (move,)
        elif left > 0 or after.to_move == 0:
            for rest in _solutions(rules, after, key, left):
                yield (move, *rest)


def _waiting_move(rules: Codinca, position: Position) -> Move:
    """Between two turns the other seat only flips its own tiles, which changes no answer."""
    return next(
        move
        for move in sorted(rules.legal_moves(position), key=str)
        if move.verb == "flip" and letter_at(position.board, CELLS.index(move.parts[0])) in "fF"
    )


def _move_in_words(move: str, language: str) -> str:
    verb, *parts = move.split()
    if verb in _BASIC_ACTIONS:
        facts = {"one": parts[0].upper(), "other": parts[-1].upper()}
    elif verb == "push":
        facts = {"place": parts[1], "way": parts[2]}
    elif verb == "rotate":
        # A block is named by its lower left cell. The opposite one is a column and a row on.
        corner = parts[1].upper()
        opposite = "".join(chr(ord(character) + 1) for character in corner)
        facts = {"one": corner, "other": opposite, "way": parts[2]}
    else:
        facts = {"side": parts[1]}
    return say(f"sheet.deed.{verb}", facts, language)
