"""Measure a deck: ``python -m benchmarks.deck [FILE]``.

Exits with 1 if the deck breaks a design rule of docs/deck.md.
"""

import io
import sys
from pathlib import Path
from statistics import mean, median

from benchmarks.deck_odds import cobble_odds, league_odds
from benchmarks.deck_play import MAX_IDLE, MAX_REDEALS, TABLES, redeal_share, self_play
from benchmarks.figures import Report, Section
from cobblekey import CobblekeyError
from cobblekey.cards.deck import KINDS, Deck, read_deck, standard_deck
from cobblekey.decks.loader import material_in
from cobblekey.decks.odds import BANDS, points_for

DEALS_PER_GAME = 10
PLAY_METHOD = """
`greedy` plays every seat, for `--games` games a row. Cobble's redeals come from ten times as many
starts.

**Idle** is the share of passes and exchanges among the turns taken while the Number pile lasts.
**Least solved** is the card solved in the fewest games. **Turns** is the median, with the range.
**Plays** is the mean number of turns that play cards, and **Lengthen** is the share of them that
extend a run. **Score** is the median winning score.
"""
CARDS_METHOD = """
**Three cards** is the exact chance that three cards off the Number pile hold a run that solves the
card. **Six cards** is the share of `--hands` random League hands that do, and **Plays** is the mean
number of ways in which a hand does.
"""


def measure_cards(report: Report, section: Section, deck: Deck, hands: int, seed: int) -> None:
    """The odds of each band of points, and of each card."""
    three = cobble_odds(deck)
    six = league_odds(deck, hands, seed)
    cards = sorted(deck.actions.values(), key=lambda card: KINDS.index(card.kind))
    section.table("Points", "Band", "Cards", "Mean from three", "Mean from six")
    for points, lowest in BANDS.items():
        if band := [card.id for card in cards if card.points == points]:
            means = mean(three[name] for name in band), mean(six[name].chance for name in band)
            span = f"{lowest:.0%} to {BANDS.get(points - 1, 1):.0%}"
            section.row(points, span, len(band), *(f"{chance:.0%}" for chance in means))
    section.table("Id", "Title", "Level", "Concept", "Points", "Three cards", "Six cards", "Plays")
    for card in cards:
        odds = f"{three[card.id]:.1%}", f"{six[card.id].chance:.0%}", f"{six[card.id].plays:.0f}"
        section.row(card.id, card.title, card.level, card.concept, card.points, *odds)
        due = points_for(three[card.id])
        report.require(card.points == due, f"{card.id} is worth {card.points}; its odds say {due}")


def measure_play(
    report: Report, section: Section, deck: Deck, file: Path | None, games: int, seed: int
) -> None:
    """Greedy self-play at every size of table."""
    section.table(
        "Game", "Players", "Idle", "Redeals", "Least solved", "Turns", "Plays", "Lengthen", "Score"
    )
    for game, players in TABLES:
        tally = self_play(game, players, range(seed, seed + games), file)
        where = f"{game} for {players}"
        redeals = lengthen = "–"
        if game == "cobble":
            share = redeal_share(players, range(seed, seed + games * DEALS_PER_GAME), file)
            redeals = f"{share:.1%}"
            lengthen = f"{tally.lengthenings / tally.plays:.0%}"
            report.require(share < MAX_REDEALS, f"{where}: {redeals} of deals need a redeal")
        idle = f"{tally.idle_share:.1%}"
        report.require(tally.idle_share < MAX_IDLE, f"{where}: {idle} of turns are idle")
        unsolved = [name for name in deck.actions if not tally.games_solved[name]]
        report.require(not unsolved, f"{where}: never solved: {', '.join(unsolved)}")
        rarest = min(deck.actions, key=lambda name: tally.games_solved[name])
        section.row(
            game.title(),
            players,
            idle,
            redeals,
            f"{rarest}, in {tally.games_solved[rarest] / games:.0%}",
            f"{median(tally.turns):.0f} ({min(tally.turns)}–{max(tally.turns)})",
            round(tally.plays / games),
            lengthen,
            round(median(tally.winning_scores)),
        )


def main(arguments: list[str]) -> int:
    report = Report("benchmarks.deck", __doc__)
    parser = report.parser
    parser.add_argument("file", nargs="?", type=Path, help="a deck file (default: the standard)")
    parser.add_argument("--games", type=int, default=200, help="games at each table")
    parser.add_argument("--hands", type=int, default=2000, help="six-card hands to sample")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    options = report.parse(arguments)
    if min(options.games, options.hands) < 1:
        parser.error("--games and --hands must be at least 1")
    if options.file and options.write:
        parser.error("--write is for the standard deck")
    try:
        deck = read_deck(material_in(options.file, "cobble")) if options.file else standard_deck()
        # Playing comes first, because a deal refuses a deck with too few cards to measure.
        with report.section("deck-play", PLAY_METHOD) as section:
            measure_play(report, section, deck, options.file, options.games, options.seed)
        with report.section("deck-cards", CARDS_METHOD) as section:
            measure_cards(report, section, deck, options.hands, options.seed)
    except CobblekeyError as error:
        parser.error(str(error))
    return report.exit_status()


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows pipes cannot print every title.
    sys.exit(main(sys.argv[1:]))
