"""Codinca as it prints: the board, each seat's cards, and the Traps in sight."""

from collections.abc import Iterator, Sequence

from cobblekey.core.messages import say
from cobblekey.core.text import columns, listed
from cobblekey.games.codinca.board import COLUMNS, ROWS, names, write_board
from cobblekey.games.codinca.keys import KEYS_TO_WIN
from cobblekey.games.codinca.observation import Observation
from cobblekey.games.codinca.position import START, Setup


def board_text(setup: Setup, observations: Sequence[Observation]) -> Iterator[str]:
    public = observations[0]
    position = public.known
    rows = [
        [row, *tiles] for row, tiles in zip(ROWS[::-1], write_board(position.board), strict=True)
    ]
    yield from columns([*rows, ["", *COLUMNS]])
    yield say("text.gold")
    if position.stage != START:
        yield say(f"text.stage.{position.stage}", {"cells": names(position.used)})
    if position.barred:
        yield say("text.barred", {"cells": names(position.barred.cells)})
    in_sight = {seen.seat: seen.known.cards for seen in observations}
    for seat, element in enumerate(setup.elements):
        if cards := in_sight.get(seat):
            keys, spirits = listed(cards.keys[seat]), listed(cards.spirits[seat])
        else:
            keys = say("text.hidden", {"number": KEYS_TO_WIN - position.scores[seat]})
            spirits = say("text.hidden", {"number": public.spirit_counts[seat]})
        yield ""
        yield say("text.element", {"seat": seat, "element": element})
        yield "    " + say("text.keys", {"cards": keys})
        yield "    " + say("text.claimed", {"cards": listed(position.cards.claimed[seat])})
        yield "    " + say("text.spirits", {"cards": spirits})
        if cards and not setup.blind_traps:
            for card in cards.spirits[seat]:
                pattern = cards.traps[setup.material.cards.index(card)]
                yield "    " + say("text.trap", {"card": card, "rows": " ".join(pattern)})
