"""What reaches a player who cannot tell colours apart, or cannot see the screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from cobblekey import art
from cobblekey.games import GAMES
from tests.games.playing import random_game

GREYS = """async (drawing) => {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(drawing)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(44, 44).getContext("2d");
  canvas.filter = "grayscale(1)";
  canvas.drawImage(image, 0, 0, 44, 44);
  return [...canvas.getImageData(0, 0, 44, 44).data].filter((_, at) => at % 4 === 0);
}"""
CREAM = 235


def test_card_colours_differ_by_shape_and_gold_from_stone_by_lightness(person):
    page = person()
    shapes = [
        [grey > CREAM for grey in page.evaluate(GREYS, str(art.number_card(f"{colour}3")))]
        for colour in "bgry"
    ]
    for one, other in combinations(shapes, 2):
        assert sum(a != b for a, b in zip(one, other, strict=True)) > 100
    for element in ("earth", "air", "fire", "water"):
        gold, stone = (
            sum(page.evaluate(GREYS, str(art.tile(element, face)))) for face in ("gold", "stone")
        )
        assert gold > 1.4 * stone


@pytest.mark.parametrize(
    ("game", "options", "verbs"),
    [
        ("cobble", {}, "lay draw exchange replace pass"),
        ("cobble", {"referee": "challenge"}, "lay accept challenge"),
        ("league", {}, "solve give discard pass"),
        ("league", {"referee": "challenge"}, "solve accept challenge"),
        ("codinca", {}, "switch flip push rotate trap"),
    ],
)
def test_every_kind_of_move_is_announced_in_words(server, sit, game, options, verbs):
    states = random_game(game, GAMES[game].player_counts[0], tuple(options.items()))
    moves = [step["move"] for step in states[-1].record()["moves"]]
    for verb in verbs.split():
        at = [move.split()[0] for move in moves].index(verb)
        table = server.plant(states[at], answer_seconds=600)
        page = sit(table, None)
        page.locator(".board[data-logged]").wait_for()
        spoken = page.locator('[aria-live="polite"]#announcer p')
        heard = spoken.count()
        table.play(states[at].to_move, moves[at])
        expect(spoken.nth(heard)).to_contain_text(f"Player {states[at].to_move + 1}")
        page.close()
