"""How a play changes the layout, and the layout that a view's table and log imply."""

from collections.abc import Mapping, Sequence
from typing import Any

from cobblekey.cards.numbers import ASTERISK
from cobblekey.cards.position import Play, Run
from cobblekey.cards.rules import CardRules
from cobblekey.core.log import Event
from cobblekey.games.cobble import grid, referee
from cobblekey.games.cobble.grid import Layout, Table
from cobblekey.games.cobble.notation import places_of


def after_play(layout: Layout, play: Play, wrong: Sequence[Run]) -> Layout:
    ignored = layout.ignored.difference(map(grid.key_of, play.runs))
    return layout._replace(
        table={**layout.table, **places_of(play.move)},
        ignored=ignored.union(map(grid.key_of, wrong)),
    )


def notation(table: Table, play: Mapping[str, Any]) -> str:
    """The move that a play's JSON describes. Only a replace names a cell that is taken."""
    places = play["places"]
    verb = "replace" if any(grid.read_cell(cell) in table for cell in places) else "lay"
    return " ".join([verb, *(f"{cell}={card}" for cell, card in places.items())])


def from_log(rules: CardRules[Layout], table: Table, log: Sequence[Event]) -> Layout:
    """A view does not say which wrong runs went unchallenged, so its plays are judged again."""
    first = _before(rules, table, log)
    layout = Layout(first, referee.wrong_runs(rules.deck, first))
    for event in log:
        if event.verb == "redeal":
            layout = layout._replace(deals=layout.deals + 1)
        elif event.verb == "take_back" and not layout.table:
            layout = Layout({})
        elif _stands(rules, event):
            move = rules.parse(notation(layout.table, event.facts))
            play = rules.shape(layout, event.seat or 0, move)
            wrong = () if rules.strict else rules.wrong_unchallenged(layout, play)
            layout = after_play(layout, play, wrong)
    return layout._replace(table=table)


def _stands(rules: CardRules[Layout], event: Event) -> bool:
    return event.verb in (("lay", "replace") if rules.strict else ("stands",))


def _before(rules: CardRules[Layout], table: Table, log: Sequence[Event]) -> Table:
    """The table as the log began, which is empty unless the game started from a position."""
    earlier = dict(table)
    verb = ""
    plays = []
    for event in log:
        verb = event.verb if event.verb in ("lay", "replace") else verb
        if _stands(rules, event):
            plays.append((verb, places_of(rules.parse(notation({}, event.facts)))))
    for verb, places in reversed(plays):
        for cell in places:
            if verb == "replace":
                earlier[cell] = ASTERISK
            else:
                del earlier[cell]
    return earlier
