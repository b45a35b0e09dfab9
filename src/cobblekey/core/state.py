"""A game in progress, and one seat's view of it."""

import random
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cobblekey.core import display, text, validate
from cobblekey.core.chance import Chance
from cobblekey.core.errors import BadSetup, IllegalMove, MalformedMove, excerpt
from cobblekey.core.json_types import OutcomeJson, RecordJson, StepJson
from cobblekey.core.log import Event
from cobblekey.core.move import MAX_NOTATION, LazyMoves, ListedMoves, Move
from cobblekey.core.rules import CHANCE, AnyRules, Events

RECORD_FORMAT = 1
STOPPED = "stopped"


class Start(NamedTuple):
    """Where a game began. ``log`` is what had happened by then."""

    rules: AnyRules
    position: Any
    seed: int
    log: Events = ()


class Step(NamedTuple):
    """One move made. Steps form a linked list, so that a game's states share their history."""

    before: "Step | None"
    number: int
    seat: int
    move: Move
    events: Events
    chance: tuple[str, ...]

    def to_json(self) -> StepJson:
        step: StepJson = {"seat": self.seat, "move": str(self.move), "points": self.move.points}
        if self.chance:
            step["chance"] = list(self.chance)
        return step


class State:
    """A whole game at one moment, secrets included. It never changes: ``play`` returns another."""

    __slots__ = ("_last", "_position", "_start", "_stopped")

    def __init__(
        self, start: Start, position: Any, last: Step | None = None, stopped: bool = False
    ) -> None:
        self._start = start
        self._position = position
        self._last = last
        self._stopped = stopped

    @property
    def game(self) -> str:
        return self._start.rules.game

    @property
    def players(self) -> int:
        return self._start.rules.players

    @property
    def to_move(self) -> int:
        """The seat that decides next, counted from 0."""
        seat: int = self._position.to_move
        return seat

    @property
    def ending(self) -> str | None:
        """Why the game is over, or None while it goes on."""
        return STOPPED if self._stopped else self._position.ending

    @property
    def is_over(self) -> bool:
        return self._stopped or self._position.ending is not None

    @property
    def scores(self) -> tuple[int, ...]:
        """A score per seat. Teammates have the same one."""
        scores: tuple[int, ...] = self._position.scores
        return scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest score, once the game is over."""
        if not self.is_over:
            return ()
        best = max(self.scores)
        return tuple(seat for seat, score in enumerate(self.scores) if score == best)

    @property
    def answering(self) -> tuple[int, ...]:
        """The seats that have yet to accept or challenge a play, ``to_move`` first."""
        return () if self.is_over else self._start.rules.answering(self._position)

    def legal_moves(self) -> Sequence[Move]:
        """Each legal move once, in a fixed order. Long lists are generated lazily.

        ``in`` takes a move or its notation.
        """
        if self.is_over:
            return ()
        rules = self._start.rules
        moves = rules.legal_moves(self._position)
        if type(moves) is LazyMoves:
            return moves
        listed = ListedMoves(moves)
        listed.parse = rules.parse
        return listed

    def play(self, move: Move | str) -> "State":
        """The state after a move or its notation. Raises ``IllegalMove`` with the reason."""
        return self._play(move, None)

    def _play(self, move: Move | str, chance: Chance | None) -> "State":
        if self.is_over:
            raise IllegalMove("game_over")
        rules = self._start.rules
        last = self._last
        if not isinstance(move, Move):
            if not isinstance(move, str) or len(move) > MAX_NOTATION:
                raise MalformedMove("not_a_move", text=excerpt(move))
            move = rules.parse(move)
        number = last.number + 1 if last else 1
        position, move, events = rules.apply(self._position, move)
        outcomes: tuple[str, ...] = ()
        if position.to_move == CHANCE:
            chance = chance or Chance(f"{self._start.seed}/{number}")
            position, dealt = rules.deal_again(position, chance)
            events += dealt
            outcomes = tuple(chance.outcomes)
        step = Step(last, number, self._position.to_move, move, events, outcomes)
        return State(self._start, position, step)

    def stop(self) -> "State":
        """End the game by agreement, with the scores as they stand."""
        if self.is_over:
            raise IllegalMove("game_over")
        return State(self._start, self._position, self._last, stopped=True)

    def view(self, seat: int | None) -> "View":
        """All that a seat may know. None is a spectator."""
        return self._view(seat, self._events())

    def _view(self, seat: int | None, events: Iterable[Event]) -> "View":
        # Hidden cards are filtered here: the position by ``observe``, and the log by ``seen_by``.
        rules = self._start.rules
        if isinstance(seat, str):
            validate.number(seat, "seat")
        if seat is not None and (type(seat) is not int or not 0 <= seat < rules.players):
            raise BadSetup("no_such_seat", seat=excerpt(seat), last=rules.players - 1)
        return View(
            rules=rules,
            seat=seat,
            to_move=self.to_move,
            scores=self.scores,
            ending=self.ending,
            winners=self.winners,
            answering=self.answering,
            observation=rules.observe(self._position, seat),
            log=tuple(event.seen_by(seat) for event in events),
        )

    def position(self) -> dict[str, Any]:
        """Where every piece is, as the plain JSON data that ``from_position`` reads."""
        return self._start.rules.write_position(self._position)

    def key(self) -> Hashable:
        """Equal for two states of one game that play on alike, however each was reached."""
        return self._start.rules.key(self._position), self._stopped

    def record(self) -> RecordJson:
        """The whole game so far as plain JSON data, secrets included."""
        start = self._start
        rules = start.rules
        return {
            "format": RECORD_FORMAT,
            "game": rules.game,
            "rules": rules.version,
            "players": rules.players,
            "options": validate.plain(rules.options),
            "material": rules.material(),
            "seed": str(start.seed),
            "start": rules.dump(start.position),
            "log": [event.to_record() for event in start.log],
            "moves": [step.to_json() for step in self._steps()],
            "outcome": self._outcome(),
        }

    def _outcome(self) -> OutcomeJson | None:
        if self.ending is None:
            return None
        return {"ending": self.ending, "scores": list(self.scores), "winners": list(self.winners)}

    def _steps(self) -> list[Step]:
        steps = []
        step = self._last
        while step:
            steps.append(step)
            step = step.before
        return steps[::-1]

    def _events(self) -> Iterator[Event]:
        yield from self._start.log
        for step in self._steps():
            yield from step.events

    def _identity(self) -> tuple[object, ...]:
        rules = self._start.rules
        moves = [step.move for step in self._steps()]
        return rules.game, rules.options, rules.material(), self._position, self._stopped, moves

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._identity() == other._identity()

    def __hash__(self) -> int:
        moves_made = self._last.number if self._last else 0
        return hash((self.game, self.to_move, self.scores, moves_made))

    def __deepcopy__(self, memo: object) -> "State":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # The steps are flattened, because a long linked list exceeds pickle's recursion limit.
        steps = [step[1:] for step in self._steps()]
        return _relink, (self._start, self._position, steps, self._stopped)

    def __repr__(self) -> str:
        status = f"over ({self.ending})" if self.is_over else f"seat {self.to_move} to move"
        return f"<State {self.game}, {status}, scores {list(self.scores)}>"

    def __str__(self) -> str:
        rules = self._start.rules
        seen = [rules.observe(self._position, seat) for seat in range(self.players)]
        return text.page(self, rules.board_text(seen))

    def _repr_svg_(self) -> str | None:
        return display.svg([self.view(seat) for seat in range(self.players)])


def _relink(start: Start, position: Any, steps: list[tuple[Any, ...]], stopped: bool) -> State:
    last = None
    for step in steps:
        last = Step(last, *step)
    return State(start, position, last, stopped)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class View:
    """All that one seat may know. It holds no secret and no link back to its state."""

    rules: AnyRules
    seat: int | None
    to_move: int
    scores: tuple[int, ...]
    ending: str | None
    winners: tuple[int, ...]
    answering: tuple[int, ...]
    observation: Any
    log: Events

    @property
    def game(self) -> str:
        return self.rules.game

    @property
    def is_over(self) -> bool:
        return self.ending is not None

    @property
    def hand(self) -> tuple[str, ...]:
        """The seat's hidden cards. A spectator has none."""
        return self.rules.hand(self.observation)

    @property
    def table(self) -> Mapping[str, str]:
        """The card or tile that lies face up in each place."""
        return self.rules.table(self.observation)

    def code(self, card: str) -> str:
        """The code of the Action Card with this id. Raises ``BadSetup`` if the game has none."""
        code = self.rules.code(card)
        if code is None:
            raise BadSetup("no_such_action_card", card=excerpt(card))
        return code

    def legal_moves(self) -> Sequence[Move]:
        """The seat's legal moves, which no hidden card affects. Empty unless it is to move."""
        if self.seat != self.to_move:
            return ()
        return self.sample(random.Random(0)).legal_moves()

    def sample(self, rng: random.Random) -> State:
        """A state that gives this same view, with its hidden cards dealt afresh."""
        position = self.rules.determinize(self.observation, self.log, rng)
        start = Start(self.rules, position, rng.getrandbits(64), self.log)
        return State(start, position, stopped=self.ending == STOPPED)

    def to_json(self) -> dict[str, Any]:
        """The view as plain JSON data. Its fields depend on the game: see ``rules.view_type``."""
        return self._to_json(with_material=True)

    def _to_json(self, *, with_material: bool) -> dict[str, object]:
        rules = self.rules
        data: dict[str, object] = {
            "seat": self.seat,
            "game": rules.game,
            "players": rules.players,
            "teams": [list(team) for team in rules.teams()],
            "options": validate.plain_mapping(rules.options),
            "to_move": self.to_move,
            "answering": list(self.answering),
            "scores": list(self.scores),
            "is_over": self.is_over,
            "ending": self.ending,
            "winners": list(self.winners),
            **rules.describe(self.observation),
        }
        if with_material:
            data["material"] = rules.material()
        data["log"] = [event.to_json() for event in self.log]
        return data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash((self.game, self.seat, self.to_move, self.scores, len(self.log)))

    def __repr__(self) -> str:
        return f"<View {self.game}, {'spectator' if self.seat is None else f'seat {self.seat}'}>"

    def __str__(self) -> str:
        return text.page(self, self.rules.board_text([self.observation]))

    def _repr_svg_(self) -> str | None:
        return display.svg([self])
