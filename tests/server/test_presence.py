"""Who is at a table, and their reactions."""

import json

from tests.server.harness import PATIENCE, heard, people, refusal


def react(table, who, reaction="nice"):
    return table.ask("/reactions", who, {"reaction": reaction})


def test_a_reaction_reaches_everyone_and_cannot_be_free_text_or_a_flood(server):
    table = server.table()
    with table.live() as spectator:
        heard(spectator)
        assert react(table, 1, "you smell").status_code == 422
        assert refusal(react(table, None)) == (401, "token_needed")
        assert react(table, 1).is_success
        assert heard(spectator) == {"type": "reaction", "seat": 1, "reaction": "nice"}
    assert 429 in {react(table, 1).status_code for _ in range(5)}


def test_league_has_no_reactions_until_it_is_over(server):
    table = server.table("league", people(4))
    assert refusal(react(table, 0)) == (403, "no_signals")
    for seat in range(4):
        table.ask("/stop", seat, {"agree": True})
    assert react(table, 0, "good_game").is_success


def test_the_heartbeat_says_who_is_there(server):
    table = server.table()
    with table.live(None) as spectator, table.live(1) as player:
        heard(spectator), heard(player)
        beat = json.loads(player.recv(PATIENCE))
    assert beat == {"type": "beat", "present": [1], "watching": 1}


def test_a_covered_device_is_at_all_its_seats_and_sees_names_but_no_hand(server):
    table = server.table("cobble", people(3), private=True)
    with table.socket() as tablet:
        tablet.send(
            json.dumps(
                {"token": table.tokens[0], "covered": True, "others": [table.tokens[2], "wrong"]}
            )
        )
        shown = heard(tablet)["table"]
        assert json.loads(tablet.recv(PATIENCE)) == {
            "type": "beat",
            "present": [0, 2],
            "watching": 0,
        }
    for body in (shown, table.ask("?covered=1", 0).json()):
        assert (body["seat"], body["view"]["hand"], body["seats"][1]["name"]) == (
            None,
            [],
            "Bashir",
        )
