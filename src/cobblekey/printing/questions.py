"""One puzzle on paper: what the pupil sees, and what the answer key says."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cobblekey.art import Drawing, scenes
from cobblekey.art.drawing import INK
from cobblekey.art.scenes import Cell
from cobblekey.games.codinca.material import standard
from cobblekey.learning.puzzles import Puzzle
from cobblekey.learning.puzzles.model import THEN
from cobblekey.printing import pieces
from cobblekey.printing.listing import whole
from cobblekey.printing.style import Style

MAX_ANSWERS = 6
_CODE_SIZE = 8.5

Part = dict[str, Any]
Table = Mapping[Cell, str]


def posed(puzzle: Puzzle, style: Style) -> Part:
    """Titles and faces are left off, so that the code has to be read."""
    actions = puzzle.position.get("actions", {})
    return {
        "question": puzzle.question(style.language),
        "level": style.say("puzzle.level", level=puzzle.level),
        "how": style.say(f"sheet.how.{puzzle.kind}"),
        "code": [
            {
                "name": style.say("sheet.work.card", id=name, count=action["points"]),
                "listing": whole(action["code"], _CODE_SIZE),
            }
            for name, action in actions.items()
        ],
        "beside": False,
        "ticks": [],
        "blanks": [],
        "answer-figures": [],
    } | _KINDS[puzzle.kind](puzzle, style)


def _figure(drawing: Drawing, cell: float, label: str = "", tick: bool = False) -> Part:
    """A drawing at the scale that makes a cell ``cell`` millimetres wide."""
    width = drawing.width * cell / pieces.PITCH
    return {"drawing": drawing, "width": width, "label": label, "tick": tick}


def _solves(puzzle: Puzzle, style: Style) -> Part:
    return {
        "beside": True,
        "figures": _runs(puzzle, style),
        "ticks": [style.say(f"puzzle.solves.{choice}") for choice in puzzle.choices],
        "answer": [style.say(f"puzzle.solves.{puzzle.answers[0]}")],
    }


def _asterisk(puzzle: Puzzle, style: Style) -> Part:
    def row(cards: Iterable[str]) -> Drawing:
        return scenes.row([pieces.number(card, style.low_ink) for card in cards])

    fitting = puzzle.answers[0].split()
    choices = _figure(row(puzzle.choices), 10.5, style.say("sheet.work.choices"))
    return {
        "beside": True,
        "how": style.say("sheet.how.crossing" if len(puzzle.runs) > 1 else "sheet.how.asterisk"),
        "figures": [*_runs(puzzle, style), choices],
        "answer": [", ".join(style.say(f"card.{card}") for card in fitting)],
        "answer-figures": [_figure(row(fitting), 7.5)],
    }


def _wrong_play(puzzle: Puzzle, style: Style) -> Part:
    names = [style.say("puzzle.wrong-play.play", number=n + 1) for n in range(len(puzzle.choices))]
    plays = [_after(play, puzzle, style) for play in puzzle.choices]
    number = puzzle.choices.index(puzzle.answers[0]) + 1
    return {
        "figures": [_figure(play, 10, name, True) for play, name in zip(plays, names, strict=True)],
        "answer": [style.say("puzzle.wrong-play.caught", number=number)],
    }


def _best_play(puzzle: Puzzle, style: Style) -> Part:
    table = _table(puzzle)
    hand = scenes.row([_piece(card, puzzle, style) for card in puzzle.position["hands"][0]])
    shown = puzzle.answers[:MAX_ANSWERS]
    return {
        "figures": [
            _figure(_with_room(table, puzzle, style), 10),
            _figure(hand, 10, style.say("sheet.work.hand")),
        ],
        "blanks": [style.say("sheet.work.points")],
        "answer": [style.say("puzzle.best-play.found", count=puzzle.points), _tally(puzzle, style)],
        "answer-figures": [_figure(_after(play, puzzle, style), 7.5) for play in shown],
    }


def _key(puzzle: Puzzle, style: Style) -> Part:
    position, low_ink = puzzle.position, style.low_ink
    traps = dict(zip(standard().cards, standard().traps, strict=True))
    wanted = position["keys"][0][0]
    yours = scenes.row([pieces.tile("earth", face, low_ink) for face in ("gold", "stone")])
    spirits = [pieces.trap(traps[card], low_ink) for card in position["spirits"][0]]
    ways = [[_deed(move, style) for move in way.split(THEN)] for way in puzzle.answers]
    return {
        "how": style.say("sheet.how.key_spirit" if spirits else "sheet.how.key"),
        "figures": [
            _figure(pieces.board(position["board"], low_ink), 9.2),
            _figure(yours, 9.2, style.say("sheet.work.tiles")),
            _figure(
                pieces.key(wanted, low_ink),
                30,
                style.say("sheet.back.key", group=wanted.partition(":")[0]),
            ),
            *(_figure(card, 30, style.say("sheet.back.spirit")) for card in spirits),
        ],
        "blanks": [style.say("sheet.work.turn", number=n + 1) for n in range(puzzle.turns or 1)],
        "answer": [_tally(puzzle, style), *(" → ".join(way) for way in ways[:MAX_ANSWERS])],
    }


_KINDS: dict[str, Callable[[Puzzle, Style], Part]] = {
    "solves": _solves,
    "asterisk": _asterisk,
    "wrong-play": _wrong_play,
    "best-play": _best_play,
    "key": _key,
}


def _tally(puzzle: Puzzle, style: Style) -> str:
    if (count := len(puzzle.answers)) > MAX_ANSWERS:
        return style.say("sheet.work.some_ways", count=count, shown=MAX_ANSWERS)
    return style.say("sheet.work.ways", count=count)


def _deed(move: str, style: Style) -> str:
    verb, *parts = move.split()
    if verb in ("switch", "flip"):
        return style.say(f"sheet.deed.{verb}", one=parts[0].upper(), other=parts[-1].upper())
    if verb == "push":
        return style.say("sheet.deed.push", place=parts[1], way=parts[2])
    if verb == "rotate":
        corner = parts[1].upper()
        opposite = "".join(chr(ord(letter) + 1) for letter in corner)
        return style.say("sheet.deed.rotate", one=corner, other=opposite, way=parts[2])
    return style.say("sheet.deed.trap", side=parts[1])


def _piece(card: str, puzzle: Puzzle, style: Style) -> Drawing:
    if action := puzzle.position["actions"].get(card):
        return pieces.action(card, action["kind"], action["points"], style.low_ink)
    return pieces.number(card, style.low_ink)


def _places(written: Iterable[Iterable[str]]) -> Table:
    places = {}
    for cell, card in written:
        x, y = map(int, cell.split(","))
        places[x, y] = card
    return places


def _table(puzzle: Puzzle) -> Table:
    return _places(puzzle.position["table"].items())


def _laid(play: str) -> Table:
    return _places(part.split("=") for part in play.split()[1:])


def _scene(table: Table, puzzle: Puzzle, style: Style, new: Iterable[Cell] = ()) -> Drawing:
    drawn = {cell: _piece(card, puzzle, style) for cell, card in table.items()}
    rim = (
        f'<rect x="-5" y="-5" width="110" height="116" rx="19" fill="none" stroke="{INK}" '
        'stroke-width="6" stroke-dasharray="13 8"/>'
    )
    drawn |= {cell: Drawing(100, 106, drawn[cell].body + rim) for cell in new}
    actions = [cell for cell, card in table.items() if card in puzzle.position["actions"]]
    return scenes.grid(drawn, actions)


def _after(play: str, puzzle: Puzzle, style: Style) -> Drawing:
    return _scene({**_table(puzzle), **_laid(play)}, puzzle, style, new=_laid(play))


def _runs(puzzle: Puzzle, style: Style) -> list[Part]:
    lines = (
        {(x, 0): card for x, card in enumerate((run["action"], *run["cards"]))}
        for run in puzzle.runs
    )
    return [_figure(_scene(line, puzzle, style), 13) for line in lines]


def _with_room(table: Table, puzzle: Puzzle, style: Style) -> Drawing:
    """The table among empty cells. Every side gets the same room, so none points to the answer."""
    xs, ys = [x for x, _ in table], [y for _, y in table]

    def reach(play: str) -> int:
        return max(max(min(xs) - x, x - max(xs), min(ys) - y, y - max(ys)) for x, y in _laid(play))

    room = max(2, min(map(reach, puzzle.answers)))
    empty = Drawing(100, 106, pieces.frame(106, "#CFC8D3", "none", 2))
    cells = {
        (x, y): empty
        for x in range(min(xs) - room, max(xs) + room + 1)
        for y in range(min(ys) - room, max(ys) + room + 1)
    }
    ground, inset = scenes.grid(cells), room * pieces.PITCH
    laid = _scene(table, puzzle, style).at(inset, inset)
    return Drawing(ground.width, ground.height, ground.body + laid)
