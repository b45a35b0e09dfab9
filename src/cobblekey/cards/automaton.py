"""A card as an automaton: states and transitions that read a run one card at a time.

There is one for each length of run, made from the diagram of the runs that solve the card. An
Asterisk is one more symbol, which leads to all the nodes that any card could lead to. So a state
is a set of nodes, as in the subset construction, and transitions are made when first followed.
"""

from functools import cached_property

from cobblekey.cards.language import Program, compile_card
from cobblekey.cards.numbers import ASTERISK, COLOURS, FACES
from cobblekey.cards.symbolic.diagrams import FALSE, TRUE, Diagram
from cobblekey.core import time_slice

MAX_LENGTH = 32
MAX_WORK = 300_000
"""For all the lengths of one card: about a second."""
MAX_WORK_PER_LENGTH = 150_000
_MAX_STATES = 2000
"""Kept for each length. Later ones are made again when they are needed."""

_ANSWERS = {card: (COLOURS.index(face.colour), face.value) for card, face in FACES.items()}
_States = dict[tuple[int, frozenset[Diagram]], "State"]


class State(dict[str | None, "State"]):
    """``state[card]`` is the next state. None, for a gap, reads as an Asterisk does.

    From every state but ``DEAD``, some cards finish a run that solves the card.
    """

    __slots__ = ("_known", "nodes", "place")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__

    def __init__(self, place: int, nodes: frozenset[Diagram], known: _States) -> None:
        self.place = place
        self.nodes = nodes
        self._known = known

    def __missing__(self, card: str | None) -> "State":
        time_slice.check()
        nodes: set[Diagram] | frozenset[Diagram] = self.nodes
        for attribute in (0, 1):
            level = 2 * self.place + attribute
            following = {node for node in nodes if node.level != level}
            asking = [node for node in nodes if node.level == level]
            if card is None or card == ASTERISK:
                following.update(*[node.branches for node in asking])
            else:
                answer = _ANSWERS[card][attribute]
                following.update([node.branches[answer] for node in asking])
            nodes = following
        key = self.place + 1, frozenset([TRUE] if TRUE in nodes else nodes - {FALSE})
        state = self._known.get(key) if key[1] else DEAD
        if state is None:
            state = State(*key, self._known)
            if len(self._known) >= _MAX_STATES:
                return state
            self._known[key] = state
        self[card] = state
        return state


DEAD = State(0, frozenset(), {})


def start_of(solving: Diagram) -> State:
    return DEAD if solving is FALSE else State(0, frozenset([solving]), {})


class Automata(dict[int, State | None]):
    """A card's start state for each length of run, or None where it has no automaton.

    That depends only on the code and the length, since lengths are always compiled in order.
    """

    def __init__(self, code: str, takes_one: bool, max_length: int = MAX_LENGTH) -> None:
        self._code = code
        self._takes_one = takes_one
        self._max_length = max_length
        self._work = {0: 0}

    @cached_property
    def program(self) -> Program:
        """Made on first use, so that unpickling a deck is cheap. Raises ``BadCode``."""
        time_slice.check()
        return compile_card(self._code, self._takes_one)

    def __missing__(self, length: int) -> State | None:
        if not self._max_length:
            return None
        if self._takes_one and length > 1:
            state: State | None = DEAD
        elif length > self._max_length:
            return None
        else:
            state = self._compile(length)
        self[length] = state
        return state

    def work(self, length: int) -> int:
        """What it takes to compile every length up to this one."""
        length = min(length, 1 if self._takes_one else self._max_length)
        for shorter in range(1, length + 1):
            self[shorter]
        return self._work[length]

    def _compile(self, length: int) -> State | None:
        # Imported here, since dealing a game and replaying one seldom need it.
        from cobblekey.cards.symbolic.compiler import execute

        spent = self.work(length - 1)
        allowed = min(MAX_WORK - spent, MAX_WORK_PER_LENGTH)
        solving, work = execute(self.program, length, allowed)
        # A longer run would overflow too, so nothing is left for it.
        self._work[length] = MAX_WORK if work > allowed else spent + work
        return None if solving is None else start_of(solving)
