"""The three ways to start a game: from a deal, a position's JSON or a record."""

import random
from collections.abc import Mapping
from typing import Any

from cobblekey.core import time_slice, validate
from cobblekey.core.chance import Chance, RecordedChance
from cobblekey.core.errors import BadRecord, BadSetup, CobblekeyError, excerpt, wrong_type
from cobblekey.core.log import Event
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import RECORD_FORMAT, STOPPED, Start, State

Games = Mapping[str, type[AnyRules]]


def deal(
    game: type[AnyRules], players: int | None, seed: int | None, options: Mapping[str, object]
) -> State:
    given = dict(options)
    material = given.pop(game.material_option, None)
    rules = game.set_up(game.player_counts[0] if players is None else players, given, material)
    return deal_by(rules, seed)


def deal_by(rules: AnyRules, seed: int | None) -> State:
    seed = _checked_seed(seed)
    return begin(rules, rules.deal(Chance(str(seed))), seed)


def load(games: Games, position: object, seed: int | None, options: Mapping[str, object]) -> State:
    data = validate.mapping(position, "position")
    game = games[validate.choice(data.get("game"), "game", games)]
    rules = game.for_position(data, options)
    return begin(rules, rules.load(data), _checked_seed(seed))


def begin(rules: AnyRules, position: object, seed: int) -> State:
    position, events = rules.begin(position)
    return State(Start(rules, position, seed, events), position)


def _checked_seed(seed: Any) -> int:
    if seed is None:
        return random.SystemRandom().getrandbits(128)
    if not hasattr(seed, "__index__"):
        raise BadSetup("not_seed", **wrong_type(seed))
    return int(seed)


def replay(games: Games, record: object) -> State:
    try:
        data = validate.mapping(record, "record")
        state = _recorded_start(games, data)
        moves = data.get("moves")
        # A list skips ``validate.items``, because a long game can exceed its length limit.
        steps = moves if type(moves) is list else validate.items(moves, "moves")
        for number, step in enumerate(steps, 1):
            state = _recorded_step(state, validate.mapping(step, "moves"), number)
        return _recorded_end(state, data.get("outcome"))
    except BadSetup as error:
        raise BadRecord("record_damaged", cause=error.to_json()) from None


def _recorded_start(games: Games, record: Mapping[str, object]) -> State:
    if validate.number(record.get("format"), "format", 1) > RECORD_FORMAT:
        raise BadRecord("record_too_new")
    game = games[validate.choice(record.get("game"), "game", games)]
    version = validate.number(record.get("rules"), "rules", 1)
    if version > game.version:
        raise BadRecord("record_too_new")
    rules = game.set_up(
        validate.number(record.get("players"), "players"),
        validate.mapping(record.get("options"), "options"),
        validate.mapping(record.get("material"), "material"),
    )
    rules.version = version
    seed = validate.text(record.get("seed"), "seed", 1000)
    if not seed.removeprefix("-").isdecimal():
        raise BadSetup("not_seed", found=excerpt(seed))
    position = rules.load(validate.mapping(record.get("start"), "start"))
    log = tuple(_recorded_event(entry, rules) for entry in validate.items(record.get("log"), "log"))
    return State(Start(rules, position, int(seed), log), position)


def _recorded_event(entry: object, rules: AnyRules) -> Event:
    event = validate.mapping(entry, "log")
    last = rules.players - 1
    audience = validate.items(event.get("audience"), "audience")
    return Event(
        None if event.get("seat") is None else validate.number(event["seat"], "seat", 0, last),
        validate.text(event.get("verb"), "verb"),
        validate.plain(validate.mapping(event.get("facts"), "facts")),
        validate.plain(validate.mapping(event.get("secrets"), "secrets")),
        tuple(validate.number(seat, "audience", 0, last) for seat in audience),
    )


def _recorded_step(state: State, step: Mapping[str, object], number: int) -> State:
    time_slice.check()
    notation = validate.text(step.get("move"), "move", 1000)
    chance = RecordedChance(validate.items(step.get("chance", ()), "chance"))
    try:
        after = state._play(notation, chance)
    except CobblekeyError as error:
        facts = {"number": number, "move": excerpt(notation), "cause": error.to_json()}
        raise BadRecord("record_move", **facts) from None
    made = after._last
    if not made or (made.seat, made.move.points) != (step.get("seat"), step.get("points")):
        raise BadRecord("record_disagrees", number=number, move=excerpt(notation))
    return after


def _recorded_end(state: State, recorded: object) -> State:
    outcome = {} if recorded is None else validate.mapping(recorded, "outcome")
    if outcome.get("ending") == STOPPED and not state.is_over:
        state = state.stop()
    scores = list(state.scores) if state.is_over else None
    if (outcome.get("ending"), outcome.get("scores")) != (state.ending, scores):
        raise BadRecord("record_outcome")
    return state
