"""The turn timer, and a shared device's untimed answer."""

import cobblekey
from tests.server.harness import people, sql, until
from tests.server.test_take_backs import COBBLE, CODINCA


def an_hour_down(server):
    server.kill()
    sql(server, "UPDATE tables SET created_at = created_at - 3600")
    sql(server, "UPDATE changes SET made_at = made_at - 3600")
    server.start()


def test_a_card_player_who_runs_out_of_time_passes(server):
    table = server.plant(cobblekey.from_position(COBBLE), turn_seconds=1)
    body = until(lambda: (now := table.look())["view"]["log"] and now)
    assert body["view"]["log"][0] == {"seat": 0, "verb": "pass"}
    assert body["notes"][0] == {"at": 0, "seat": 0, "kind": "late"}
    assert body["move_within"] <= 1


def test_a_late_codinca_turn_is_played_whole_and_noted_once(server):
    table = server.plant(cobblekey.from_position(CODINCA), turn_seconds=1)
    body = until(lambda: len((now := table.look())["notes"]) > 1 and now)
    assert [note["seat"] for note in body["notes"][:2]] == [0, 1]


def test_a_restart_gives_the_mover_the_whole_time_again(own_server):
    table = own_server.table(turn_seconds=600)
    version = table.play_any()["version"]
    an_hour_down(own_server)
    assert table.look()["version"] == version
    assert table.look()["move_within"] > 540


def test_silence_accepts_for_a_distant_player_but_not_for_a_shared_device(server):
    position = COBBLE | {"scores": [0, 0, 0], "hands": [["g1"], ["r0"], ["r1"]]}
    seats = [seat | {"shared": number < 2} for number, seat in enumerate(people(3))]
    state = cobblekey.from_position(position, referee="challenge")
    table = server.plant(state, seats, answer_seconds=1)
    table.play(0, "lay 2,0=g1")
    assert table.look(1)["answer_within"] is None
    until(lambda: table.look()["answering"] == [1])
    assert table.look()["answer_within"] is None
    assert table.play(1, "accept")["scores"] == [3, 0, 0]
