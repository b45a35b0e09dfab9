"""Marking a writing exercise, with the drawing that its page shows. It runs in a worker process."""

from cobblekey.art import ActionCardArt, action_cards
from cobblekey.learning.exercises import MarkJson, exercise, mark


class DrawnMarkJson(MarkJson):
    """``card`` is the code as it was read, on a card with no title. It is null for an "error"."""

    card: ActionCardArt | None


def mark_and_draw(name: str, code: str, language: str) -> DrawnMarkJson:
    marked = mark(name, code, language)
    if marked["code"] is None:
        return {**marked, "card": None}
    card = {"id": "X", "kind": exercise(name).card_kind, "points": 1, "code": marked["code"]}
    return {**marked, "card": action_cards({"actions": [card]})["X"]}
