"""The rules pages and the new-table form offer only what a game has, and say what was changed."""

import pytest
from fastapi import Request

from cobblekey import printing
from cobblekey.core.messages import say
from cobblekey.games import GAMES
from cobblekey.server.pages import games, new_table
from tests.toy_game.conftest import nim  # noqa: F401


@pytest.mark.parametrize(("game", "changes"), [("cobble", 1), ("league", 1), ("codinca", 3)])
def test_a_rules_page_tells_a_changed_rule_from_a_filled_gap(server, game, changes):
    page = server.http.get(f"/rules/{game}").text
    # The first of each explains the box itself.
    assert page.count(say("rulebook.page.change")) == 1 + changes
    assert page.count(say("rulebook.page.ruling")) > 3
    assert f"<strong>{say('site.by_the_book.label')}</strong>" in page


def test_only_a_printable_game_has_a_print_link(monkeypatch):
    request = Request({"type": "http", "headers": [], "query_string": b""})

    def has_link():
        return b"/print?game=league" in games.rules(request, "league", "en").body

    assert has_link()
    monkeypatch.setattr(printing, "printable_games", lambda: ["cobble"])
    assert not has_link()


@pytest.mark.usefixtures("nim")
def test_a_game_with_no_adviser_or_printed_rules_is_offered_neither():
    assert "hints" in new_table.game_form("codinca")["settings"]
    form = new_table.game_form("nim")
    assert (form["settings"], form["by_the_book"]) == (["turn_seconds"], None)


@pytest.mark.parametrize(("game", "preset"), new_table.BY_THE_BOOK.items())
def test_by_the_book_names_options_and_settings_that_exist(game, preset):
    rules = GAMES[game].set_up(GAMES[game].player_counts[0], preset["options"])
    assert preset["options"].items() <= rules.options.items()
    for name, value in preset["settings"].items():
        assert value in new_table.SETTING_CHOICES[name]
