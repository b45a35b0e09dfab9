"""The registry of puzzle kinds.

docs/architecture.md has the checklist for adding one.

The pages, routes, command line, worksheets, daily puzzle and class tasks all read this registry.
"""

from cobblekey.core.registry import Registry
from cobblekey.learning.puzzles.model import PuzzleKind


def _solves() -> PuzzleKind:
    from cobblekey.learning.puzzles.kinds.solves import Solves

    return Solves()


def _asterisk() -> PuzzleKind:
    from cobblekey.learning.puzzles.kinds.asterisk import Asterisk

    return Asterisk()


def _wrong_play() -> PuzzleKind:
    from cobblekey.learning.puzzles.kinds.wrong_play import WrongPlay

    return WrongPlay()


def _best_play() -> PuzzleKind:
    from cobblekey.learning.puzzles.kinds.best_play import BestPlay

    return BestPlay()


def _key() -> PuzzleKind:
    from cobblekey.learning.puzzles.kinds.key import Key

    return Key()


KINDS = Registry[PuzzleKind](
    {
        "solves": _solves,
        "asterisk": _asterisk,
        "wrong-play": _wrong_play,
        "best-play": _best_play,
        "key": _key,
    }
)


def daily_kinds() -> list[str]:
    """The kinds that the daily puzzle rotates through."""
    return [name for name, kind in KINDS.items() if kind.is_daily]


def class_kinds() -> list[str]:
    """The kinds that a class's set of puzzles cycles through. A kind may come more than once."""
    slots = [(slot, name) for name, kind in KINDS.items() for slot in kind.class_slots]
    return [name for _, name in sorted(slots)]


def worksheet_kinds() -> dict[str, list[str]]:
    """For each game that has worksheets, the kinds that they cycle through."""
    by_game: dict[str, list[str]] = {}
    for name, kind in KINDS.items():
        for game in kind.worksheet_games:
            by_game.setdefault(game, []).append(name)
    return by_game
