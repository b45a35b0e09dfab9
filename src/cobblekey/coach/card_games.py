"""Advice for Cobble and League. The best play is the one that scores most."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, cast

from cobblekey.bots import bot
from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import Play
from cobblekey.cards.rules import CardRules
from cobblekey.coach.advice import Advice, Clue, Verdict, sentence
from cobblekey.core.errors import TooComplex
from cobblekey.core.move import ACCEPT, CHALLENGE, PASS, Move
from cobblekey.core.state import State, View
from cobblekey.games.cobble.grid import cell_name
from cobblekey.games.cobble.rules import Cobble
from cobblekey.games.league.rules import League

CHOOSING_EFFORT = 20


def advise(view: View) -> Advice:
    if view.observation.pending:
        return _on_answering(view)
    play = best_play(view) if view.observation.phase == "play" else None
    return _on_play(view, play) if play else _on_other_move(view)


def best_play(view: View) -> Play | None:
    """Of plays that score alike, one that keeps Asterisks, and then one with fewest cards."""
    rules, observation = cast(CardRules[Any], view.rules), view.observation
    found: list[Move] = []
    with suppress(TooComplex):
        found.extend(_correct_plays(view))
    if not found:
        return None
    best = min(found, key=lambda move: (-move.points, str(move).count(ASTERISK), len(move.parts)))
    return rules.shape(observation.face_up, view.to_move, best)


def _correct_plays(view: View) -> Iterable[Move]:
    face_up, hand = view.observation.face_up, view.observation.hand
    if isinstance(view.rules, Cobble):
        return view.rules.plays(face_up, hand, correct=True)
    return cast(League, view.rules).plays(face_up, view.to_move, hand, correct=True)


def _on_play(view: View, play: Play) -> Advice:
    # A laid Action Card leads its play. Otherwise it is the run that holds most of the cards.
    run = max(play.runs, key=lambda run: (run.action in play.cards, len(run.cards)))
    in_hand = run.action in play.cards
    if isinstance(view.rules, League):
        places = [f"action:{run.action}"]
    elif in_hand:
        table = view.observation.face_up.table
        touched = (cell for other in play.runs for cell in other.places if cell in table)
        places = [cell_name(cell) for cell in touched][:1]
    else:
        places = [cell_name(run.home)]
    look = sentence("look_in_hand" if in_hand else "look", action=run.action)
    cards = sorted(play.cards)
    points = [cast(CardRules[Any], view.rules).run_points(each) for each in play.runs]
    why = [sentence("solves", run=list(run.cards), action=run.action)]
    if len(points) > 1:
        why.append(sentence("runs", count=len(points), sums=" + ".join(map(str, points))))
    why.append(sentence("scores", count=play.move.points))
    clues = (
        Clue([look], places, [run.action] if in_hand else []),
        Clue([sentence("use", cards=list(cards))], places, cards),
        Clue(why),
    )
    return Advice((str(play.move),), clues)


def _on_answering(view: View) -> Advice:
    rules, play = cast(CardRules[Any], view.rules), view.observation.pending
    fault = rules.fault(view.observation.face_up, play)
    run = fault.runs[0] if fault else play.runs[0]
    verdict = sentence("wrong", cause=fault.refusal.to_json()) if fault else sentence("right")
    clues = (
        Clue([sentence("check", action=run.action)]),
        Clue([sentence("follow", run=list(run.cards), action=run.action)]),
        Clue([verdict]),
    )
    return Advice((str(CHALLENGE if fault else ACCEPT),), clues)


def _on_other_move(view: View) -> Advice:
    move = _other_move(view)
    cards = {"give": move.parts, "discard": move.parts, "exchange": move.parts[:1]}.get(
        move.verb, ()
    )
    facts = {"first": next(iter(move.parts), None), "last": next(reversed(move.parts), None)}
    look, which, why = (
        sentence(f"{move.verb}.{step}", **facts, cards=list(cards))
        for step in ("look", "which", "why")
    )
    return Advice((str(move),), (Clue([look]), Clue([which], (), cards), Clue([why], (), cards)))


def _other_move(view: View) -> Move:
    rules, observation = view.rules, view.observation
    if observation.phase == "draw":
        return bot("greedy").choose(view)
    if observation.phase != "play":
        return bot("medium", seed=0, effort=CHOOSING_EFFORT).choose(view)
    if not isinstance(rules, Cobble):
        return PASS
    # With no play, a swap from the larger half of the hand to the smaller is likeliest to help.
    numbers, actions = observation.held[view.to_move]
    wanted = "number" if numbers <= actions else "action"
    exchanges = [
        move
        for move in rules.other_moves(observation.face_up, observation.hand, observation.piles)
        if move.verb == "exchange" and move.parts[0] != ASTERISK
    ]
    return min(
        exchanges,
        key=lambda move: (
            move.parts[1] != wanted,
            (move.parts[0] in rules.deck.actions) != (wanted == "number"),
        ),
        default=PASS,
    )


def begins_turn(before: State | None, state: State) -> bool:
    observation = state.view(None).observation
    return bool(observation.phase == "play" and not observation.pending)


def judge(states: Sequence[State], moves: Sequence[str]) -> Verdict:
    view = states[0].view(states[0].to_move)
    rules, best = cast(CardRules[Any], view.rules), best_play(view)
    move, got, wrong = rules.parse(moves[0]), 0, None
    if move.verb not in ("pass", "exchange"):
        play = rules.shape(view.observation.face_up, view.to_move, move)
        fault = None
        with suppress(TooComplex):
            fault = None if rules.strict else rules.fault(view.observation.face_up, play)
        caught = fault and str(CHALLENGE) in moves
        got = 0 if caught else play.move.points
        stood = not caught and not states[-1].view(None).observation.pending
        wrong = fault.refusal.to_json() if fault and stood else None
    could = best.move.points if best else 0
    better = (str(best.move),) if best and (could > got or wrong) else (moves[0],)
    return Verdict((moves[0],), better, got, could, max(0, could - got), wrong)
