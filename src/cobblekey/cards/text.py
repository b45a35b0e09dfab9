"""What both card games print under their face-up cards: the hands, the piles and the code."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cobblekey.cards.deck import Deck
from cobblekey.cards.position import Observation
from cobblekey.core.errors import excerpt
from cobblekey.core.messages import say
from cobblekey.core.text import listed


def holdings(observations: Sequence[Observation[Any]]) -> Iterator[str]:
    public = observations[0]
    hands = {seen.seat: seen.hand for seen in observations}
    for seat, counts in enumerate(public.held):
        cards = listed(hands[seat]) if seat in hands else _counted(counts)
        yield say("text.hand", {"seat": seat, "cards": cards})
    yield say("text.piles", {"cards": _counted(public.piles)})
    if play := public.pending:
        yield say("text.pending", {"seat": play.seat, "move": play.move})
    elif public.phase != "play":
        yield say("text.phase", {"seat": public.to_move, "phase": public.phase})


def code_in_sight(
    deck: Deck, face_up: Iterable[str], observations: Sequence[Observation[Any]]
) -> Iterator[str]:
    play = observations[0].pending
    in_sight = {*face_up, *(play.cards if play else ())}.union(*(o.hand for o in observations))
    for card in deck.actions.values():
        if card.id in in_sight:
            name = f"{card.id} {_printable(card.title)}".rstrip()
            yield ""
            yield say("text.card", {"name": name, "kind": card.kind, "count": card.points})
            yield from (f"    {_printable(line)}".rstrip() for line in card.code.splitlines())


def _counted(counts: tuple[int, int]) -> str:
    return say("text.counts", {"numbers": counts[0], "actions": counts[1]})


def _printable(line: str) -> str:
    """A deck may be a stranger's, and a terminal obeys control characters."""
    spaced = line.expandtabs(4)
    return excerpt(spaced, len(spaced))
