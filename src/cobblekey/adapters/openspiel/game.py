"""OpenSpiel's game, state and observer, each a thin shell around a ``Node``."""

import random
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, NoReturn

import pyspiel

from cobblekey.adapters import rewards
from cobblekey.adapters.encoders import encoder_for
from cobblekey.adapters.encoders.base import Encoder
from cobblekey.adapters.encoding import rules_for
from cobblekey.adapters.openspiel.node import Node
from cobblekey.core import validate
from cobblekey.core.errors import BadSetup, excerpt
from cobblekey.core.rules import AnyRules
from cobblekey.core.state import State
from cobblekey.core.stepping import Deal, advance
from cobblekey.games import GAMES

_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_UNSET = {"seat": -1, "picks": ""}
"""OpenSpiel's parameters cannot be None."""


def register() -> None:
    """Let ``pyspiel.load_game`` find ``cobblekey_`` and each game's name. Safe to repeat."""
    for name in GAMES:
        if f"cobblekey_{name}" not in pyspiel.registered_names():
            pyspiel.register_game(_type_of(name), _class_of(name))


@cache
def _class_of(name: str) -> type["Game"]:
    # A class, because OpenSpiel frees its factories after Python has shut down.
    return type(name.title(), (Game,), {"name": name, "__module__": __name__})


def _defaults(name: str) -> dict[str, object]:
    rules = GAMES[name]
    options = {each.name: _UNSET.get(each.kind, each.default) for each in rules.known_options}
    limits = {"players": rules.player_counts[0], "max_moves": rewards.MAX_MOVES}
    return {**limits, rules.material_option: "", **options}


@cache
def _type_of(name: str) -> Any:
    kind, counts = pyspiel.GameType, GAMES[name].player_counts
    return kind(
        short_name=f"cobblekey_{name}",
        long_name=f"Cobblekey {name.title()}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(counts),
        min_num_players=min(counts),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(name),
    )


def _rules_from(name: str, params: Mapping[str, Any]) -> AnyRules:
    defaults = _defaults(name)
    options = {key: value for key, value in params.items() if value != defaults.get(key)}
    options.pop("max_moves", None)
    for option in GAMES[name].known_options:
        if option.kind == "picks" and option.name in options:
            options[option.name] = options[option.name].split("+")
    return rules_for(name, options.pop("players", None), options)


def game_from(start: State) -> "Game":
    """A game that begins at this state, whose material may be in no file."""
    return _class_of(start.game)(None, start)


def _load(name: str, params: Mapping[str, object]) -> "Game":
    return _class_of(name)(params)


class Game(pyspiel.Game):  # type: ignore[misc]
    name: ClassVar[str]

    def __init__(
        self, params: Mapping[str, object] | None = None, start: State | None = None
    ) -> None:
        params = _defaults(self.name) | dict(params or {})
        rules = start.view(None).rules if start else _rules_from(self.name, params)
        encoder = encoder_for(rules)
        max_moves = validate.number(params["max_moves"], "max_moves", 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoder.steps),
            max_chance_outcomes=len(encoder.outcomes),
            num_players=rules.players,
            min_utility=-1 / (len(rules.teams()) - 1),
            max_utility=1.0,
            utility_sum=0.0,
            # OpenSpiel takes this as the limit on chance nodes too, so there is room for a deal.
            max_game_length=min(max(max_moves, rewards.MAX_MOVES) * encoder.max_steps, 2**30 - 1),
        )
        super().__init__(_type_of(self.name), info, params)
        self.root = Node(encoder, start or advance(rules), max_moves)

    def new_initial_state(self) -> "GameState":
        return GameState(self, self.root)

    def make_py_observer(self, kind: Any = None, params: Any = None) -> "Observer | None":
        """A seat's or a spectator's observer. There is none for other kinds."""
        if isinstance(kind, dict):
            kind, params = None, kind
        if params:
            raise BadSetup("unknown_option", option=excerpt(next(iter(params))), known=[])
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None
        is_seat = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self.root.encoder, is_seat, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (self.name, self.get_parameters())


class GameState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones by deep-copying each attribute, so there is one, which copies as itself."""

    def __init__(self, game: Game, node: Node) -> None:
        super().__init__(game)
        self.node = node

    @property
    def game_state(self) -> State | None:
        """The game as Cobblekey holds it, or None while cards are being dealt."""
        return self.node.current if isinstance(self.node.current, State) else None

    def current_player(self) -> int:
        current = self.node.current
        if isinstance(current, Deal):
            return _CHANCE
        return _TERMINAL if current.is_over else current.to_move

    def is_terminal(self) -> bool:
        return self.current_player() == _TERMINAL

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self.node.draft.branches)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        deal = self.node.current
        if not isinstance(deal, Deal):
            return []
        number = self.node.encoder.outcome
        return sorted((number[outcome], chance) for outcome, chance in deal.odds().items())

    def _apply_action(self, action: int) -> None:
        self.node = self.node.then(action)

    def _action_to_string(self, player: int, action: int) -> str:
        encoder = self.node.encoder
        return (encoder.outcomes if player == _CHANCE else encoder.steps)[action]

    def returns(self) -> list[float]:
        rules, current = self.node.encoder.rules, self.node.current
        return [0.0] * rules.players if isinstance(current, Deal) else rewards.win(rules, current)

    def information_state_tensor(self, player: int | None = None) -> NoReturn:
        """OpenSpiel would give an empty list, and a network would train on that with no error."""
        raise BadSetup("adapter_no_recall_tensor")

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "GameState":
        """Its ``history`` is empty, since the true one would give the hidden cards away."""
        return GameState(self.get_game(), self.node.resampled(player, random.Random(sampler())))

    def __str__(self) -> str:
        return str(self.node)


class Observer:
    def __init__(self, encoder: Encoder, is_seat: bool, recall: bool) -> None:
        self._is_seat = is_seat
        self._recall = recall
        self.tensor = None if recall else encoder.blank.copy()
        self.dict = {} if self.tensor is None else encoder.split(self.tensor)

    def set_from(self, state: GameState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = state.node.tensor(player if self._is_seat else None)

    def string_from(self, state: GameState, player: int) -> str:
        return state.node.text(player if self._is_seat else None, recall=self._recall)
