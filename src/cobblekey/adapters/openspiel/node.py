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

DealsSeen = tuple[tuple[Any, ...], ...]
"""Every seat's first observation of each deal, since a view forgets a hand that was redealt."""


class Node:
    def __init__(
        self,
        encoder: Encoder,
        current: State | Deal,
        moves_left: int,
        deals_seen: DealsSeen = (),
        steps: Steps = (),
    ) -> None:
        self.encoder = encoder
        self.current = current
        self.moves_left = moves_left
        self.deals_seen = deals_seen
        self.steps = steps
        self._views: dict[int | None, View] = {}

    @cached_property
    def draft(self) -> Draft:
        moves = self.current.legal_moves() if isinstance(self.current, State) else ()
        return reduce(Draft.then, self.steps, self.encoder.draft(moves))

    def then(self, action: int) -> "Node":
        encoder = self.encoder
        current = self.current
        left = self.moves_left
        deals_seen = self.deals_seen
        if isinstance(current, Deal):
            if not 0 <= action < len(encoder.outcomes):
                raise IllegalMove("adapter_step_illegal", step=action)
            after = current.then(encoder.outcomes[action])
            if isinstance(after, State):
                seen = tuple(after.view(seat).observation for seat in range(after.players))
                deals_seen = (*deals_seen, seen)
        else:
            draft = self.draft.then(action)
            if not draft.move:
                node = Node(encoder, current, left, deals_seen, draft.steps)
                node.draft = draft
                node._views = self._views
                return node
            after = advance(encoder.rules, (current, draft.move))
            left -= 1
        if left <= 0 and isinstance(after, State) and not after.is_over:
            after = after.stop()
        return Node(encoder, after, left, deals_seen)

    def resampled(self, seat: int, rng: random.Random) -> "Node":
        """A random node in this seat's information set. It keeps no other seat's secrets."""
        encoder, current = self.encoder, self.current
        deals_seen = tuple(
            tuple(seen if holder == seat else None for holder, seen in enumerate(deal))
            for deal in self.deals_seen
        )
        if isinstance(current, Deal):
            # Nobody has seen a card of this deal yet.
            return Node(encoder, advance(encoder.rules, current.cause), self.moves_left, deals_seen)
        node = Node(encoder, self.view(seat).sample(rng), self.moves_left, deals_seen)
        if seat == current.to_move:
            node.steps = self.steps
            node.draft = self.draft
        return node

    def view(self, seat: int | None) -> View:
        assert isinstance(self.current, State)
        if seat not in self._views:
            self._views[seat] = self.current.view(seat)
        return self._views[seat]

    def tensor(self, seat: int | None) -> Vector:
        if isinstance(self.current, Deal):
            return self.encoder.blank
        draft = self.draft if seat == self.current.to_move else None
        return self.encoder.observe(self.view(seat), draft)["observation"]

    def text(self, seat: int | None, *, recall: bool) -> str:
        """What a seat sees, as JSON. With ``recall``, all that it has ever seen and done."""
        known: dict[str, object] = {"seat": seat}
        describe = self.encoder.rules.describe
        if isinstance(self.current, State):
            view = self.view(seat)
            known |= {"to_move": view.to_move, "scores": view.scores, "ending": view.ending}
            known |= describe(view.observation)
            if seat == view.to_move:
                known["draft"] = [self.encoder.steps[step] for step in self.steps]
            if recall:
                known["log"] = [(e.seat, e.verb, {**e.facts, **e.secrets}) for e in view.log]
        if recall and seat is not None:
            known["deals"] = [describe(seen[seat]) for seen in self.deals_seen if seen[seat]]
        return json.dumps(known, separators=(",", ":"))

    def __str__(self) -> str:
        if isinstance(self.current, Deal):
            return json.dumps({"dealt": self.current.outcomes})
        draft = [self.encoder.steps[step] for step in self.steps]
        return json.dumps({**self.encoder.rules.dump(self.current._position), "draft": draft})

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.encoder, self.current, self.moves_left, self.deals_seen, self.steps)
