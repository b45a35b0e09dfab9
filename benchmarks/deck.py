"""Measure a deck: ``python -m benchmarks.deck [FILE]``. Prints the tables of docs/deck.md.

Exits with 1 if the deck misses a target.
"""

import argparse
import io
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean, median

from benchmarks.deck_odds import cobble_odds, league_odds
from benchmarks.deck_play import MAX_IDLE, MAX_REDEALS, TABLES, redeal_share, self_play
from cobblekey import CobblekeyError
from cobblekey.cards.deck import KINDS, Deck, read_deck, standard_deck
from cobblekey.decks.odds import BANDS, points_for

DEALS_PER_GAME = 10


def report_cards(deck: Deck, hands: int, seed: int) -> list[str]:
    """Print each card's odds and each band's. Returns the targets missed."""
    three, six = cobble_odds(deck), league_odds(deck, hands, seed)
    cards = sorted(deck.actions.values(), key=lambda card: KINDS.index(card.kind))
    _heading("Id", "Title", "Level", "Concept", "Points", "Three cards", "Six cards", "Plays")
    for card in cards:
        odds = f"{three[card.id]:.1%}", f"{six[card.id].chance:.0%}", f"{six[card.id].plays:.0f}"
        _row([card.id, card.title, card.level, card.concept, card.points, *odds])
    _heading("Points", "Band", "Cards", "Mean from three", "Mean from six")
    for points, lowest in BANDS.items():
        if band := [card.id for card in cards if card.points == points]:
            means = mean(three[name] for name in band), mean(six[name].chance for name in band)
            span = f"{lowest:.0%} to {BANDS.get(points - 1, 1):.0%}"
            _row([points, span, len(band), *(f"{chance:.0%}" for chance in means)])
    return [
        f"{card.id} is worth {card.points}, but its odds say {points_for(three[card.id])}"
        for card in cards
        if card.points != points_for(three[card.id])
    ]


def report_play(deck: Deck, file: Path | None, games: int, seed: int) -> list[str]:
    """Print greedy self-play at every table. Returns the targets missed."""
    misses = []
    _heading(
        "Game", "Players", "Idle", "Redeals", "Least solved", "Turns", "Plays", "Lengthen", "Score"
    )
    for game, players in TABLES:
        tally = self_play(game, players, range(seed, seed + games), file)
        rarest = min(deck.actions, key=lambda name: tally.games_solved[name])
        where = f"{game} for {players}"
        redeals = lengthen = "–"
        if game == "cobble":
            share = redeal_share(players, range(seed, seed + games * DEALS_PER_GAME), file)
            redeals, lengthen = f"{share:.1%}", f"{tally.lengthenings / tally.plays:.0%}"
            if share >= MAX_REDEALS:
                misses.append(f"{where}: {redeals} of deals need a redeal")
        if tally.idle_share >= MAX_IDLE:
            misses.append(f"{where}: {tally.idle_share:.1%} of turns are passes or exchanges")
        if unsolved := [name for name in deck.actions if not tally.games_solved[name]]:
            misses.append(f"{where}: never solved: {', '.join(unsolved)}")
        least = f"{rarest}, in {tally.games_solved[rarest] / games:.0%}"
        turns = f"{median(tally.turns):.0f} ({min(tally.turns)}–{max(tally.turns)})"
        figures = [f"{tally.idle_share:.1%}", redeals, least, turns, round(tally.plays / games)]
        _row([game.title(), players, *figures, lengthen, round(median(tally.winning_scores))])
    return misses


def _heading(*names: str) -> None:
    print()
    _row(names)
    _row(["---"] * len(names))


def _row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.deck", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, help="a deck file (default: the standard)")
    parser.add_argument("--games", type=int, default=200, help="games at each table")
    parser.add_argument("--hands", type=int, default=2000, help="six-card hands to sample")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    options = parser.parse_args(arguments)
    if min(options.games, options.hands) < 1:
        parser.error("--games and --hands must be at least 1")
    try:
        deck = read_deck(options.file) if options.file else standard_deck()
        # Playing comes first, because a deal refuses a deck with too few cards to measure.
        misses = report_play(deck, options.file, options.games, options.seed)
        misses += report_cards(deck, options.hands, options.seed)
    except CobblekeyError as error:
        parser.error(str(error))
    print("", *(misses or ["Every target is met."]), sep="\n")
    return 1 if misses else 0


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows pipes cannot print every title.
    sys.exit(main())
