"""Whether a turn has done what a tutorial's chapter asks. The learner is always seat 0."""

from collections.abc import Callable, Mapping
from typing import NotRequired, cast

from typing_extensions import TypedDict

from cobblekey.core.state import State
from cobblekey.games.league.rules import League

LEARNER = 0


class ChapterGoalJson(TypedDict):
    """An event of the learner's, such as the chapter's answer makes.

    It touches one of ``cells``, and scores at least ``points``.
    """

    verb: str
    action: NotRequired[str]
    cards: NotRequired[list[str]]
    cells: NotRequired[list[str]]
    key: NotRequired[str]
    points: NotRequired[int]


def has_event(goal: ChapterGoalJson, before: State, after: State) -> bool:
    """Whether the log has gained the goal's event."""
    known = len(before.view(LEARNER).log)
    return any(_fits(goal, event.to_json()) for event in after.view(LEARNER).log[known:])


def _fits(goal: ChapterGoalJson, event: Mapping[str, object]) -> bool:
    wanted: Mapping[str, object] = {"seat": LEARNER, **goal}
    exact = wanted.keys() - {"cells", "points"}
    if any(event.get(field) != wanted[field] for field in exact):
        return False
    points, cells = event.get("points", 0), event.get("cells", [])
    assert isinstance(points, int) and isinstance(cells, list)
    touches = "cells" not in goal or any(cell in cells for cell in goal["cells"])
    return touches and points >= goal.get("points", 0)


def _holds_three_of_each(after: State) -> bool:
    numbers, actions = after.view(LEARNER).observation.held[LEARNER]
    return bool(numbers == actions == 3)


def _can_make_seven(after: State) -> bool:
    view = after.view(LEARNER)
    observation = view.observation
    plays = cast(League, view.rules).plays(
        observation.face_up, LEARNER, observation.hand, correct=True
    )
    return view.to_move != LEARNER and any(play.parts[0] == "F3" for play in plays)


def _rival_is_blocked(after: State) -> bool:
    # A key that the learner completes for the rival is claimed at once, and it is the last.
    rival = after.to_move
    return not after.is_over and rival != LEARNER and not _can_score(after, rival)


def _can_score(state: State, seat: int) -> bool:
    """Whether any way to play the rest of a seat's turn scores."""
    for move in state.legal_moves():
        after = state.play(move)
        if after.scores[seat] > state.scores[seat]:
            return True
        same_turn = after.to_move == seat and after.scores == state.scores
        if same_turn and _can_score(after, seat):
            return True
    return False


OUTCOMES: dict[str, Callable[[State], bool]] = {
    "three_of_each": _holds_three_of_each,
    "can_make_seven": _can_make_seven,
    "rival_blocked": _rival_is_blocked,
}
"""Tests of the position after a turn, for chapters whose aim no single event shows."""
