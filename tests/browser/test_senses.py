"""What reaches a player who cannot tell colours apart, or cannot see the screen."""

from itertools import combinations, islice

import pytest
from playwright.sync_api import expect

import cobblekey
from cobblekey import art
from cobblekey.games import GAMES
from tests.browser.codinca_player import greedy_game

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


@pytest.mark.parametrize("game", GAMES)
def test_every_move_is_announced_in_words(server, sit, game):
    state = cobblekey.new_game(game, seed=4)
    table = server.plant(state)
    page = sit(table, None)
    page.locator(".board[data-logged]").wait_for()
    spoken = page.locator("#announcer p")
    for before, move, _ in islice(greedy_game(state), 10):
        heard = spoken.count()
        table.play(before.to_move, move)
        expect(spoken.nth(heard)).to_contain_text(f"Player {before.to_move + 1}")
