"""Hints in three steps, made from a seat's view alone so that they cannot leak a hidden card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from cobblekey.bots.estimates import Estimator
from cobblekey.bots.registry import estimator_for
from cobblekey.cards.deck import action_entries
from cobblekey.cards.translation import translated_material, translated_refusal
from cobblekey.coach.advice import Advice, Sentence
from cobblekey.coach.advisers import adviser_for
from cobblekey.core.errors import BadSetup, IllegalMove, RefusalJson
from cobblekey.core.messages import DEFAULT_LANGUAGE, say
from cobblekey.core.state import View


@dataclass(frozen=True)
class Hint:
    """``steps`` say where to look, which cards or tiles to use, and the play with its reason."""

    moves: tuple[str, ...]
    steps: tuple[str, ...]


def hint(view: View, language: str = DEFAULT_LANGUAGE) -> Hint:
    """A hint for the view's seat, which must be the one to move."""
    _check(view)
    advice = advise(view, estimator=estimator_for(view.game))
    material = translated_material(view.rules.material(), language)
    titles = {card["id"]: card.get("title") or card["id"] for card in action_entries(material)}

    def in_words(sentence: Sentence) -> str:
        facts = dict(sentence.facts)
        if "action" in facts:
            facts["title"] = titles.get(str(facts["action"]))
        if "cards" in facts:
            facts["held"] = [titles.get(card, card) for card in cast(list[str], facts["cards"])]
        if "cause" in facts:
            cause = cast(RefusalJson, facts["cause"])
            refusal = IllegalMove(cause["code"], **cause["facts"])
            facts["cause"] = translated_refusal(refusal, material, language)
        return say(sentence.key, facts, language)

    steps = (" ".join(map(in_words, clue.sentences)) for clue in advice.clues)
    return Hint(advice.moves, tuple(steps))


def advise(view: View, draft: Sequence[str] = (), estimator: Estimator | None = None) -> Advice:
    """A hint as data, for a caller that words it itself, as the browser does."""
    _check(view)
    return adviser_for(view.game).advise(view, draft, estimator)


def _check(view: View) -> None:
    if not isinstance(view, View):
        raise BadSetup("hint_needs_view", found=type(view).__name__)
    if view.is_over:
        raise IllegalMove("game_over")
    if view.seat != view.to_move:
        raise IllegalMove("hint_not_to_move")
