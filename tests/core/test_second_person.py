"""A message about a seat has a second-person form, unless its reader is never that seat."""

import re

import pytest

from cobblekey.core.messages import LOCALES, catalogue, languages

SECTIONS = ("table.", "cards.", "cobble.", "league.", "codinca.", "coach.")
SUBJECT = re.compile(r"\{names?\}")
NOT_A_SEAT = {"cards.action", "cards.quoted", "cobble.for_run", "table.numbered"}
ABOUT_OTHERS = {
    "cobble.log.draw",
    "league.give",
    "league.hint.discard",
    "league.hint.give",
    "league.log.given",
    "table.lobby.sat",
    "table.people.remove_title",
    "table.status.answering",
    "table.status.turn",
    "table.stop.asked",
    "table.stop.waiting",
    "table.take_back.asked",
    "table.take_back.waiting",
}
# Nobody is "You" on a shared device.
SHARED_DEVICE = {
    "table.pass.challenge",
    "table.pass.ready",
    "table.pass.title",
    "table.take_back.help",
    "table.take_back.title",
}
EXEMPT = NOT_A_SEAT | ABOUT_OTHERS | SHARED_DEVICE
# A call of `say` or `sayParts` that does not go through `players`, and so cannot choose a form.
PLAIN_CALL = re.compile(r"""(?<![.\w])say(?:Parts)?\(\s*["`]([\w.]+)["`]""")


def lacking_second_person():
    messages = catalogue()
    return {
        key
        for key, message in messages.items()
        if key.startswith(SECTIONS)
        and SUBJECT.search(str(message))
        and not key.endswith("_you")
        and f"{key}_you" not in messages
        and f"{key}_with_you" not in messages
    }


def test_a_message_about_a_seat_has_a_second_person_form():
    assert sorted(lacking_second_person() - EXEMPT) == []


def test_every_exemption_is_needed():
    assert sorted(EXEMPT - lacking_second_person()) == []


@pytest.mark.parametrize("language", languages())
def test_a_second_person_form_does_not_name_its_subject(language):
    forms = {key: str(text) for key, text in catalogue(language).items() if key.endswith("_you")}
    assert forms
    assert [key for key, text in forms.items() if "{name}" in text] == []


def test_a_message_with_a_second_person_form_is_said_through_players():
    asked = {
        (file.name, key)
        for file in (LOCALES.parent / "client").rglob("*.js")
        for key in PLAIN_CALL.findall(file.read_text(encoding="utf-8"))
    }
    assert asked
    assert sorted((file, key) for file, key in asked if f"{key}_you" in catalogue()) == []
