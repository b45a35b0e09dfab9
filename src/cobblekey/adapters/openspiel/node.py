"""One node of the game tree. It never changes, so a clone of an OpenSpiel state can share it."""

import json
import random
from functools import cached_property, reduce
from typing import Any

from cobblekey.adapters.draft import Draft, Steps
from cobblekey.adapters.encoders.base import Encoder, Vector
from cobblekey.core.errors import IllegalMove
from cobblekey.core.state import State, View
from cobblekey.core.stepping import Deal, advance

Openings = tuple[tuple[Any, ...], ...]
"""For each deal, every seat's first sight of it. A view forgets a hand that was dealt again."""


class Node:
    def __init__(
        self,
        book: Encoder,
        now: State | Deal,
        moves_left: int,
        openings: Openings = (),
        steps: Steps = (),
    ) -> None:
        self.book = book
        self.now = now
        self.moves_left = moves_left
        self.openings = openings
        self.steps = steps
        self._views: dict[int | None, View] = {}

    @cached_property
    def draft(self) -> Draft:
        moves = self.now.legal_moves() if isinstance(self.now, State) else ()
        return reduce(Draft.then, self.steps, self.book.draft(moves))

    def then(self, action: int) -> "Node":
        book, now, left, openings = self.book, self.now, self.moves_left, self.openings
        if isinstance(now, Deal):
            if not 0 <= action < len(book.outcomes):
                raise IllegalMove("adapter_step_illegal", step=action)
            after = now.then(book.outcomes[action])
            if isinstance(after, State):
                openings += (tuple(after.view(seat).observation for seat in range(after.players)),)
        elif move := (draft := self.draft.then(action)).move:
            after, left = advance(book.rules, (now, move)), left - 1
        else:
            node = Node(book, now, left, openings, draft.steps)
            node.draft, node._views = draft, self._views
            return node
        if left <= 0 and isinstance(after, State) and not after.is_over:
            after = after.stop()
        return Node(book, after, left, openings)

    def resampled(self, seat: int, rng: random.Random) -> "Node":
        """A node that this seat cannot tell from this one, and that holds no other's secret."""
        book, now = self.book, self.now
        openings = tuple(
            tuple(
                observation if holder == seat else None for holder, observation in enumerate(sights)
            )
            for sights in self.openings
        )
        if isinstance(now, Deal):
            # Nobody has seen a card of this deal yet.
            return Node(book, advance(book.rules, now.cause), self.moves_left, openings)
        node = Node(book, self.view(seat).sample(rng), self.moves_left, openings)
        if seat == now.to_move:
            node.steps, node.draft = self.steps, self.draft
        return node

    def view(self, seat: int | None) -> View:
        assert isinstance(self.now, State)
        if seat not in self._views:
            self._views[seat] = self.now.view(seat)
        return self._views[seat]

    def tensor(self, seat: int | None) -> Vector:
        if isinstance(self.now, Deal):
            return self.book.blank
        draft = self.draft if seat == self.now.to_move else None
        return self.book.observe(self.view(seat), draft)["observation"]

    def text(self, seat: int | None, *, recall: bool) -> str:
        """What a seat sees, as JSON. With ``recall``, all that it has ever seen and done."""
        known: dict[str, Any] = {"seat": seat}
        describe = self.book.rules.describe
        if isinstance(self.now, State):
            view = self.view(seat)
            known |= {"to_move": view.to_move, "scores": view.scores, "ending": view.ending}
            known |= describe(view.observation)
            if seat == view.to_move:
                known["draft"] = [self.book.steps[step] for step in self.steps]
            if recall:
                known["log"] = [(e.seat, e.verb, {**e.facts, **e.secrets}) for e in view.log]
        if recall and seat is not None:
            known["deals"] = [describe(seen[seat]) for seen in self.openings if seen[seat]]
        return json.dumps(known, separators=(",", ":"))

    def __str__(self) -> str:
        if isinstance(self.now, Deal):
            return json.dumps({"dealt": self.now.outcomes})
        draft = [self.book.steps[step] for step in self.steps]
        return json.dumps(self.book.rules.dump(self.now._position) | {"draft": draft})

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.book, self.now, self.moves_left, self.openings, self.steps)
