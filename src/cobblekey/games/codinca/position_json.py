"""Positions as JSON: the start of a turn as people write it, or any moment as records keep it."""

from collections.abc import Callable, Mapping
from typing import Any

from cobblekey.core import validate
from cobblekey.core.errors import BadSetup
from cobblekey.games.codinca.actions import Pattern
from cobblekey.games.codinca.board import (
    CELLS,
    EVERY_CELL,
    change_of,
    mask_of,
    names,
    read_board,
    read_change,
    write_board,
    write_change,
)
from cobblekey.games.codinca.json_types import CodincaBoardJson
from cobblekey.games.codinca.keys import KEYS_TO_WIN, arrangements, in_order, read_key
from cobblekey.games.codinca.material import Material, read_traps, standard, write_traps
from cobblekey.games.codinca.observation import Observation
from cobblekey.games.codinca.position import (
    FLIPPED,
    FOUR_KEYS,
    STAGES,
    STALEMATE,
    START,
    SWITCHED,
    Cards,
    PerSeat,
    Position,
    Setup,
)

_FIELDS = (
    *("game", "to_move", "board", "elements", "keys", "spirits", "traps", "scores"),
    *("claimed", "ruled_out", "stage", "used", "last", "barred", "idle"),
)
_ALWAYS_WRITTEN = ("game", "to_move", "board", "elements", "keys", "spirits", "traps")
_TILES_USED = {FLIPPED: 1, SWITCHED: 2}


def material_of(position: Mapping[str, object], blind_traps: bool) -> Material:
    """The position's own Traps, and the standard keys with any others that it names."""
    keys = {arrangements(key): key for key in standard().keys}
    for field in ("keys", "claimed", "ruled_out"):
        for held in validate.items(position.get(field, ()), field):
            for key in validate.items(held, field):
                keys.setdefault(arrangements(read_key(key, field)), key)
    material = standard()._replace(keys=in_order(list(keys.values())))
    if "traps" not in position:
        return material
    traps = read_traps(position["traps"])
    # Every view shows the material, so blind Traps are listed in an order that reveals nothing.
    patterns = sorted(traps.values()) if blind_traps else traps.values()
    return material._replace(cards=tuple(traps), traps=tuple(patterns))


def load(setup: Setup, data: Mapping[str, object]) -> Position:
    validate.mapping(data, "position", only=_FIELDS)
    players = len(setup.elements)
    if tuple(validate.items(data.get("elements"), "elements")) != setup.elements:
        raise BadSetup("codinca_disagrees", field="elements")
    cards = _read_cards(setup, data)
    scores = tuple(KEYS_TO_WIN - len(held) for held in cards.keys)
    if tuple(validate.items(data.get("scores", scores), "scores")) != scores:
        raise BadSetup("codinca_disagrees", field="scores")
    idle = validate.number(data.get("idle", 0), "idle")
    stalled = STALEMATE if 0 < setup.stall_turns <= idle else None
    position = Position(
        board=read_board(data.get("board"), "board"),
        to_move=validate.number(data.get("to_move"), "to_move", 0, players - 1),
        scores=scores,
        cards=cards,
        barred=read_change(data.get("barred", {}), "barred"),
        idle=idle,
        ending=FOUR_KEYS if KEYS_TO_WIN in scores else stalled,
    )
    return _with_turn_so_far(setup, position, data)


def read_observation(setup: Setup, view: Mapping[str, Any], seat: int | None) -> Observation:
    players = len(setup.elements)

    def counts(field: str, high: int) -> tuple[int, ...]:
        listed = validate.items(view.get(field), field, length=players)
        return tuple(validate.number(count, field, 0, high) for count in listed)

    own: dict[str, object] = {
        field: [view.get(field) if one == seat else [] for one in range(players)]
        for field in ("keys", "spirits")
    }
    ending = view.get("ending")
    known = Position(
        board=read_board(view.get("board"), "board"),
        to_move=validate.number(view.get("to_move"), "to_move", 0, players - 1),
        scores=counts("scores", KEYS_TO_WIN),
        cards=_read_cards(setup, {**view, **own}),
        barred=read_change(view.get("barred"), "barred"),
        idle=validate.number(view.get("idle"), "idle"),
        ending=None
        if ending is None
        else validate.choice(ending, "ending", (FOUR_KEYS, STALEMATE)),
    )
    spirit_counts = counts("spirit_counts", len(setup.material.cards))
    return Observation(seat, _with_turn_so_far(setup, known, view), spirit_counts)


def _with_turn_so_far(setup: Setup, position: Position, data: Mapping[str, object]) -> Position:
    stage = validate.choice(data.get("stage", START), "stage", STAGES)
    listed = validate.items(data.get("used", ()), "used")
    used = mask_of(CELLS.index(validate.choice(cell, "used", CELLS)) for cell in listed)
    own = (position.board >> setup.mask_starts[position.to_move]) & EVERY_CELL
    if used.bit_count() != _TILES_USED.get(stage, 0) or (stage == SWITCHED and not used & own):
        raise BadSetup("codinca_disagrees", field="used")
    last = read_change(data.get("last", {}), "last")
    if last and (position.board & last.span) != last.left:
        raise BadSetup("codinca_disagrees", field="last")
    return position._replace(stage=stage, used=used, difference=last.difference if last else 0)


def _read_cards(setup: Setup, data: Mapping[str, object]) -> Cards:
    material = setup.material
    players = len(setup.elements)
    spellings = {arrangements(key): key for key in material.keys}

    def key(value: object, field: str) -> str:
        name = read_key(value, field)
        return validate.choice(spellings.get(arrangements(name), name), field, material.keys)

    def spirit(value: object, field: str) -> str:
        return validate.choice(value, field, material.cards)

    def per_seat(field: str, read: Callable[[object, str], str], default: object) -> PerSeat:
        seats = validate.items(data.get(field, default), field, length=players)
        return tuple(tuple(read(card, field) for card in validate.items(s, field)) for s in seats)

    nothing = [()] * players
    keys = tuple(in_order(list(held)) for held in per_seat("keys", key, None))
    claimed = per_seat("claimed", key, nothing)
    ruled_out = per_seat("ruled_out", key, nothing)
    spirits = per_seat("spirits", spirit, nothing)
    _check_once([card for hand in spirits for card in hand], "spirits")
    for held, shown, impossible in zip(keys, claimed, ruled_out, strict=True):
        _check_once([*held, *shown], "keys")
        if len(held) + len(shown) > KEYS_TO_WIN:
            raise BadSetup("too_long", field="keys", limit=KEYS_TO_WIN)
        if set(held) & set(impossible):
            raise BadSetup("codinca_disagrees", field="ruled_out")
    spirits = tuple(tuple(sorted(hand, key=material.cards.index)) for hand in spirits)
    return Cards(keys, claimed, ruled_out, spirits, _read_patterns(setup, data))


def _check_once(cards: list[str], field: str) -> None:
    for index, card in enumerate(cards):
        if card in cards[:index]:
            raise BadSetup("codinca_card_twice", field=field, card=card)


def _read_patterns(setup: Setup, data: Mapping[str, object]) -> tuple[Pattern, ...]:
    material = setup.material
    if "traps" not in data:
        return material.traps
    traps = read_traps(data["traps"])
    patterns = tuple(traps.values())
    shuffled = setup.blind_traps and sorted(patterns) == sorted(material.traps)
    if tuple(traps) != material.cards or not (shuffled or patterns == material.traps):
        raise BadSetup("codinca_disagrees", field="traps")
    return patterns


def write_public(setup: Setup, position: Position) -> CodincaBoardJson:
    """The part of a position that everyone at the table can see."""
    return {
        "board": write_board(position.board),
        "elements": list(setup.elements),
        "claimed": list(map(list, position.cards.claimed)),
        "ruled_out": list(map(list, position.cards.ruled_out)),
        "stage": position.stage,
        "used": list(names(position.used)),
        "last": write_change(change_of(position.difference, position.board)),
        "barred": write_change(position.barred),
        "idle": position.idle,
    }


def dump(setup: Setup, position: Position) -> Mapping[str, object]:
    cards = position.cards
    data: dict[str, object] = {
        "game": "codinca",
        "to_move": position.to_move,
        "keys": validate.plain(cards.keys),
        "spirits": validate.plain(cards.spirits),
        **write_public(setup, position),
    }
    if setup.blind_traps:
        data["traps"] = write_traps(setup.material.cards, cards.traps)
    return data


def written(setup: Setup, position: Position) -> dict[str, Any]:
    """A position as a person would write it: with its Traps, and no field at its default."""
    nothing: list[list[str]] = [[] for _ in setup.elements]
    traps = write_traps(setup.material.cards, position.cards.traps)
    return {
        name: value
        for name, value in {**dump(setup, position), "traps": traps}.items()
        if name in _ALWAYS_WRITTEN or value not in (START, 0, [], {}, nothing)
    }
