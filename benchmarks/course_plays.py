"""How simulated children play a unit's match. Each sees only seat 0's view."""

import random
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, permutations

import cobblekey
from benchmarks.course_answers import likeness, mentions
from benchmarks.course_reading import ASTERISK, FACES, SLIP_RATE, all_solved
from cobblekey import Move, View
from cobblekey.cards.position import Run
from cobblekey.core.move import PASS
from cobblekey.games.cobble import grid
from cobblekey.games.cobble.notation import places_of
from cobblekey.learning.course.match import Match

LONGEST_LEAGUE_RUN = 4
PLAYS_LOOKED_AT = 500
TRIES_BY_LOOK = 3
NUMBER_CARDS = frozenset([*FACES, ASTERISK])

Player = Callable[[Match, random.Random], Match]
"""Takes one turn: the match after the child's play or pass has been accepted."""
Ranking = Callable[[View], Callable[[Move], object]]
"""A sort key for the plays of a turn, with the child's favourite first."""


def play_match(match: Match, player: Player, seed: int) -> Match:
    # The hand is in the seed so that a child does not slip on the same turns in every unit.
    rng = random.Random(f"plays {seed} {match.state.view(0).observation.hand}")
    # Draws, gifts and discards need no reading, and `greedy` does none for them.
    greedy = cobblekey.bot("greedy", seed=seed)
    while not match.state.is_over:
        view = match.state.view(0)
        if match.state.to_move != 0:
            match, _ = match.bot_moves(seed)
        elif view.observation.phase == "play":
            match = player(match, rng)
        else:
            match = _send(match, [greedy.choose(view)])
    return match


def _send(match: Match, moves: Iterable[Move | str]) -> Match:
    """Try the moves until one is accepted."""
    refusal = None
    for move in moves:
        match, refusal = match.play(str(move))
        if refusal is None:
            return match
    raise RuntimeError(f"The child has no move left to try. The last refusal was: {refusal}")


def _lit_plays(view: View) -> list[Move]:
    """The plays of the right shape, right or wrong, in the order that the cards lie."""
    seen = view.observation
    if view.game == "cobble":
        return list(view.rules.plays(seen.face_up, seen.hand, correct=False))
    # Six cards make thousands of runs, and a child does not get as far as the longest.
    deck, plays = view.rules.deck, []
    for action in seen.face_up.open_to(0):
        longest = 1 if deck.actions[action].takes_one else LONGEST_LEAGUE_RUN
        for length in range(1, longest + 1):
            for run in dict.fromkeys(permutations(seen.hand, length)):
                parts = (action, *run)
                plays.append(Move("solve", parts, sum(deck.points[card] for card in parts)))
    return plays


def _runs(view: View, play: Move) -> tuple[Run, ...]:
    return view.rules.shape(view.observation.face_up, 0, play).runs


def _numbers(play: Move) -> list[str]:
    cards = (part.rpartition("=")[2] for part in play.parts)
    return [card for card in cards if card in NUMBER_CARDS]


def _is_right(view: View, play: Move) -> bool:
    deck, runs = view.rules.deck, _runs(view, play)
    if not all(all_solved(deck, [run], {}) for run in runs):
        return False
    if view.game == "league" or not any(ASTERISK in run.cards for run in runs):
        return True
    # An Asterisk must also go on suiting the runs that the play leaves alone.
    table = {**view.observation.face_up.table, **places_of(play)}
    return all_solved(deck, [run for run in grid.all_runs(table) if ASTERISK in run.cards], {})


def read(match: Match, rng: random.Random) -> Match:
    view = match.state.view(0)
    plays = sorted(_lit_plays(view), key=lambda play: (len(play.parts), -play.points, rng.random()))

    def tries() -> Iterator[Move]:
        wrong = (play for play in plays if not _is_right(view, play))
        while rng.random() < SLIP_RATE and (slip := next(wrong, None)):
            yield slip
        yield next((play for play in plays if _is_right(view, play)), PASS)

    return _send(match, tries())


def take_hint(match: Match, rng: random.Random) -> Match:
    match, advice = match.hint()
    return _send(match, advice.moves[:1])


def _is_kickoff(view: View) -> bool:
    return view.game == "cobble" and not view.observation.face_up.table


def _distinct(view: View, plays: Iterable[Move]) -> Iterator[Move]:
    """A child does not try a refused run again in another place."""
    tried = set()
    for play in plays:
        runs = frozenset((run.action, run.cards) for run in _runs(view, play))
        if runs not in tried:
            tried.add(runs)
            yield play


def _trying(
    ranking: Ranking, *, tries: int | None = TRIES_BY_LOOK, shuffled: bool = True
) -> Player:
    """A child who tries plays in this order until one is accepted or its tries are used up."""

    def player(match: Match, rng: random.Random) -> Match:
        view = match.state.view(0)
        # A kickoff may be passed only by a hand that has none, so no try could succeed.
        if _is_kickoff(view) and PASS in view.legal_moves():
            return _send(match, [PASS])
        plays = _lit_plays(view)
        if shuffled:
            rng.shuffle(plays)
        plays.sort(key=_shortest(view))
        if _is_kickoff(view):
            return _send(match, _distinct(view, sorted(plays, key=ranking(view))))
        ranked = sorted(plays[:PLAYS_LOOKED_AT], key=ranking(view))
        return _send(match, chain(islice(_distinct(view, ranked), tries), [PASS]))

    return player


def _shortest(view: View) -> Callable[[Move], object]:
    return lambda play: len(play.parts)


def _longest(view: View) -> Callable[[Move], object]:
    return lambda play: -len(_numbers(play))


def _one_colour(view: View) -> Callable[[Move], object]:
    return lambda play: (len({card[0] for card in _numbers(play)}), -len(play.parts))


def _safest(view: View) -> Callable[[Move], object]:
    """An Asterisk suits most cards, and a card worth few points is solved by many runs."""
    return lambda play: (ASTERISK not in _numbers(play), play.points)


def _accepted_runs(view: View) -> list[tuple[str, tuple[str, ...]]]:
    """The Action Card and run of every play in sight."""
    if view.game == "cobble":
        return [(run.action, run.cards) for run in grid.all_runs(view.observation.face_up.table)]
    solved = []
    for card in view.observation.gone:
        if card in NUMBER_CARDS:
            solved[-1][1].append(card)
        else:
            solved.append((card, []))
    return [(action, tuple(cards)) for action, cards in solved]


def _copying(view: View) -> Callable[[Move], object]:
    actions, accepted = view.rules.deck.actions, _accepted_runs(view)

    def resemblance(run: Run) -> float:
        code = actions[run.action].code
        same_card = [cards for action, cards in accepted if actions[action].code == code]
        if same_card:
            return max(likeness(run.cards, cards) for cards in same_card)
        # A run of another card says less.
        return max((likeness(run.cards, cards) / 2 for _, cards in accepted), default=0)

    return lambda play: -min(map(resemblance, _runs(view, play)))


def _spotting_words(view: View) -> Callable[[Move], object]:
    def key(play: Move) -> object:
        unmentioned = sum(
            not mentions(view.rules.deck.actions[run.action].code, face)
            for run in _runs(view, play)
            for face in run.cards
        )
        return unmentioned, len(play.parts)

    return key


try_until_accepted = _trying(_shortest, tries=None)
spot_words = _trying(_spotting_words)
_play_safe = _trying(_safest)


def _pass_if_allowed(match: Match, rng: random.Random) -> Match:
    if _is_kickoff(match.state.view(0)):
        return _play_safe(match, rng)
    return _send(match, [PASS])


def _asterisks_only(match: Match, rng: random.Random) -> Match:
    if ASTERISK in match.state.view(0).observation.hand:
        return _play_safe(match, rng)
    return _pass_if_allowed(match, rng)


BY_LOOK: dict[str, Player] = {
    "the first place": _trying(_shortest, shuffled=False),
    "long runs": _trying(_longest),
    "one colour": _trying(_one_colour),
    "Asterisks and cheap cards": _play_safe,
    "copies of the table": _trying(_copying),
    "passes": _pass_if_allowed,
    "passes unless it has an Asterisk": _asterisks_only,
}
