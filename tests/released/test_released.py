"""What users stored with each release still opens whole. The folders here are never edited."""

import json
import shutil
from pathlib import Path

import pytest

import cobblekey
from cobblekey.server.storage.backup import restore

HERE = Path(__file__).parent
RELEASES = sorted(file.parent for file in HERE.glob("*/games.sqlite"))


def read(file):
    return json.loads(file.read_text(encoding="utf-8"))


def as_before(now, before):
    """What a later release gives, less the fields that it has added."""
    if isinstance(before, dict) and isinstance(now, dict):
        return {name: as_before(now.get(name), part) for name, part in before.items()}
    if isinstance(before, list) and isinstance(now, list) and len(now) == len(before):
        return list(map(as_before, now, before))
    return now


@pytest.mark.parametrize("file", sorted(HERE.glob("*/*.record.json")), ids=lambda file: file.name)
def test_a_record_replays_to_the_same_end(file):
    record = read(file)
    again = cobblekey.from_record(record).record()
    assert (again["moves"], again["outcome"]) == (record["moves"], record["outcome"])


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_database_gives_every_answer_that_it_gave(start_server, database, release):
    if "://" in database:
        restore(release / "games.sqlite", database, replace=False)
    else:
        Path(database).parent.mkdir()
        shutil.copyfile(release / "games.sqlite", database)
    server = start_server(database=database)
    for asked in read(release / "answers.json"):
        answer = server.http.get(
            asked["path"], headers={"Authorization": f"Bearer {asked['token']}"}
        )
        assert as_before(answer.json(), asked["body"]) == asked["body"]


@pytest.mark.parametrize("file", sorted(HERE.glob("*/deck.*")), ids=lambda file: file.name)
def test_a_deck_file_gives_the_same_cards(file):
    cards = read(file.with_name("cobble.record.json"))["material"]["actions"]
    material = cobblekey.new_game("cobble", deck=file).record()["material"]
    assert as_before(material["actions"], cards) == cards


@pytest.mark.parametrize("file", sorted(HERE.glob("*/codinca-data.*")), ids=lambda file: file.name)
def test_a_codinca_file_gives_the_same_material(file):
    before = read(file.with_name("codinca.record.json"))["material"]
    material = cobblekey.new_game("codinca", data=file).record()["material"]
    assert as_before(material, before) == before


def test_a_game_of_rules_version_1_goes_on_under_that_version():
    record = read(HERE / "1-own-decks/passed-kickoff.record.json")
    state = cobblekey.from_record(record | {"moves": record["moves"][:1], "outcome": None})
    later = state.play(state.legal_moves()[0])
    assert later.record()["rules"] == 1
    assert cobblekey.from_record(later.record()) == later
    with pytest.raises(cobblekey.BadRecord):
        cobblekey.from_record(record | {"rules": 2})
